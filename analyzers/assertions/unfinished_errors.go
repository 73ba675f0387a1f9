package assertions

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
)

var (
	// explanation is how people say why there should have been an error.
	explanation = vocabulary(`should\w*`, `expect\w*`, `want\w*`, `ought`, `supposed`, `needs? to`, `did(n't| not)`, `got`, `if`, `when`, `because`, `since`,
		`must (fail|error|return|not|be (an error|rejected|refused))`, `(an|no|return\w*|raises?|gives?|is|be) err(or)?`, `(is|are|be) (rejected|refused)`,
		`fails`, `errors`, `test\w*`, `case`, `%\w`)
	// errorText is how errors put it.
	errorText = compile(`^[\w./-]+: \w|\b(not found|no .* found|no such|not (supported|allowed|implemented|permitted|set|valid)|does not exist|already exists` +
		`|failed to|unable to|cannot|can't|could not|(is|are) required|must (be|have|specify|provide)|denied|refused)\b`)
	// sentence is how a message for people begins, and no error.
	sentence = compile(`^\p{Lu}\p{Ll}+ `)
	// errorName is the name of an error's variable or type, put in quotes.
	errorName = compile(`^(Err[A-Z]\w+|[A-Z]\w+Error)$`)
)

// textsAsMessages finds assert.Error(t, err, wantText), which passes for any error.
func (s *source) textsAsMessages() {
	for _, c := range s.checks.All {
		if c.Form != checks.Library || c.Relation != checks.Nil || !c.Negated || len(c.Message) != 1 || strings.TrimSuffix(c.Callee.Name(), "f") != "Error" {
			continue
		}
		message, err := c.Message[0], s.checks.Variable(c.Got)
		if s.mentions(message, err) || s.inspected(c, err) || s.underTest(c.Callee) || s.madeError(c.Got) {
			continue
		}
		instead := "ErrorContains"
		if checks.IsError(s.info.TypeOf(message)) {
			instead = "ErrorIs"
			if _, made := message.(*ast.CallExpr); made {
				instead = "EqualError"
			}
		} else if !s.readsAsExpected(c, message) {
			continue
		}
		args := make([]string, len(c.Call.Args))
		for i, arg := range c.Call.Args {
			args[i] = types.ExprString(arg)
		}
		if n := len(args); expected(s.named(c.Got)) { // The two are swapped, too.
			args[n-2], args[n-1] = args[n-1], args[n-2]
		}
		if instead == "EqualError" {
			args[len(args)-1] += ".Error()"
		}
		s.report(c.Call, show(message)+" is only the failure message here, so any error passes",
			fmt.Sprintf("write %s%s(%s)", strings.TrimSuffix(types.ExprString(c.Call.Fun), c.Callee.Name()), instead, strings.Join(args, ", ")))
	}
}

func (s *source) readsAsExpected(c *checks.Check, message ast.Expr) bool {
	if call, callee := s.callee(message); callee != nil && callee.Name() == "Error" {
		receiver := checks.Receiver(s.info, call)
		return receiver != nil && checks.IsError(s.info.TypeOf(receiver))
	}
	if v := s.named(message); expected(v) {
		col := s.column(message)
		return isBasic(v.Type(), types.IsString) && (col == nil || slices.ContainsFunc(col.values, func(e ast.Expr) bool {
			text, _ := s.text(e)
			return !strings.Contains(text, "should")
		}))
	}
	text, ok := s.text(message)
	if !ok {
		return false
	}
	if errorName.matches(text) {
		return true
	}
	return !sentence.matches(text) && !explanation.matches(strings.ToLower(text)) && (errorText.matches(strings.ToLower(text)) || s.repeats(c))
}

// repeats reports whether the check just before already required the same error: then only the text can be the point.
func (s *source) repeats(c *checks.Check) bool {
	previous, ok := c.At.Parent().PrevSibling()
	return ok && s.pure(c.Got) && slices.ContainsFunc(s.checks.In(previous.Node()), func(p *checks.Check) bool {
		return p.At.Parent() == previous && p.Relation == checks.Nil && p.Negated && s.same(p.Got, c.Got)
	})
}

// inspected reports whether a later check looks at which error it is, before the variable is set again.
func (s *source) inspected(c *checks.Check, err *types.Var) bool {
	for _, mention := range s.checks.Mentions(err) {
		if mention.Node().Pos() < c.Call.End() {
			continue
		}
		if _, assigned := checks.Assigned(mention); assigned {
			return false
		}
		other := s.checks.Around(mention)
		if other == nil && role(mention) != edge.BinaryExpr_X || other != nil && other.Relation != checks.Nil {
			return true
		}
	}
	return false
}

// tolerance says that an error may come, and need not.
var tolerance = vocabulary(`may(be)?`, `might`, `either`, `possibl[ey]`, `accept\w*`, `tolerat\w*`, `depend\w*`, `allow\w*`, `(is|are|'s) (ok|okay|fine)`, `optional\w*`)

// errorsCheckedIfPresent finds if err != nil { compare(err, wantErr) }, which passes without an error.
func (s *source) errorsCheckedIfPresent() {
	for _, c := range s.checks.All {
		if c.Negated || c.Want == nil || c.Relation == checks.Len {
			continue
		}
		for _, guard := range guards(c) {
			err := s.present(guard)
			if err == nil || s.mentions(c.Got, err) == s.mentions(c.Want, err) {
				continue
			}
			want := c.Want
			if s.mentions(want, err) {
				want = c.Got
			}
			if s.expectsError(c, want) && !s.requiresError(c, err) && !s.awaitsError(c, want) {
				s.report(c.At.Node(), fmt.Sprintf("%s is compared only if an error occurred, and no check requires that one does", show(want)),
					fmt.Sprintf("fail when an error is expected and %s is nil: branch on what the test expects, not on %[1]s", err.Name()))
			}
		}
	}
}

func guards(c *checks.Check) []checks.Guard { return slices.Concat(c.Guards, checks.Guards(c.At)) }

// present returns the variable of a guard that says err != nil, or nil.
func (s *source) present(g checks.Guard) *types.Var {
	if g.Cond == nil {
		return nil
	}
	claim := s.checks.Claim(g.Cond)
	if claim.Relation != checks.Nil || claim.Negated != g.Holds {
		return nil
	}
	if v := s.checks.Variable(claim.Got); v != nil && v.Kind() == types.LocalVar && checks.IsError(v.Type()) && !expected(v) {
		return v
	}
	return nil
}

// expectsError tells an error that the test expects from one that it only tolerates.
func (s *source) expectsError(c *checks.Check, want ast.Expr) bool {
	if tolerance.matches(s.comments(s.outermostBranch(c))) {
		return false
	}
	if _, written := s.text(want); written {
		_, fails := c.At.Node().(*ast.CallExpr)
		return fails && (c.Relation != checks.Contains || strings.Contains(s.titles(c.At), "error"))
	}
	return contains(want, func(e ast.Expr) bool {
		if col := s.column(e); col != nil {
			return len(col.values) > 0 && (expected(col.field) || col.field.Name() == "err")
		}
		v := s.checks.Variable(e)
		return expected(v) && !v.IsField() && s.checks.Only(v) != nil
	})
}

// awaitsError reports whether the error may yet come: in a later step, or a later turn of a loop that only it ends.
func (s *source) awaitsError(c *checks.Check, want ast.Expr) bool {
	for loop := range c.At.Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)) {
		if loop, ok := loop.Node().(*ast.ForStmt); ok && endless(loop) {
			return true
		}
		break
	}
	return slices.ContainsFunc(s.checks.In(function(c.At).Node()), func(later *checks.Check) bool {
		return later.At.Node().Pos() > s.outermostBranch(c).End() && later.Want != nil && (s.same(later.Want, want) || s.same(later.Got, want))
	})
}

// outermostBranch returns the if statement, or the nest of them, that a guarded check is written in.
func (s *source) outermostBranch(c *checks.Check) ast.Node {
	found := c.At.Node()
	for outer := range c.At.Enclosing() {
		switch outer.Node().(type) {
		case *ast.IfStmt, *ast.SwitchStmt:
			found = outer.Node()
		case *ast.FuncLit, *ast.ForStmt, *ast.RangeStmt:
			return found
		}
	}
	return found
}

// requiresError reports whether anything else in a check's function could fail for want of the error.
func (s *source) requiresError(c *checks.Check, err *types.Var) bool {
	isPresent := func(g checks.Guard) bool { return s.present(g) == err }
	for _, mention := range s.checks.Mentions(err) {
		if _, assigned := checks.Assigned(mention); assigned || slices.ContainsFunc(checks.Guards(mention), isPresent) {
			continue
		}
		other := s.checks.Around(mention)
		switch {
		case other != nil && (slices.ContainsFunc(other.Guards, isPresent) || other.Relation == checks.Nil && !other.Negated && s.checks.Variable(other.Got) == err):
		case other == nil && s.opensBranch(mention, isPresent):
		default:
			return true
		}
	}
	// A check that looks at the row alone can only ask whether an error was due.
	return slices.ContainsFunc(s.checks.In(function(c.At).Node()), func(other *checks.Check) bool {
		return other.At.Node().Pos() > c.At.Node().Pos() && !slices.ContainsFunc(guards(other), isPresent) &&
			!slices.ContainsFunc(other.Operands, func(e ast.Expr) bool { return !s.onlyExpectations(e) })
	})
}

// opensBranch reports whether a mention is in a condition such as err != nil && tc.wantErr.
func (s *source) opensBranch(mention inspector.Cursor, isPresent func(checks.Guard) bool) bool {
	at := mention.Parent()
	if e, ok := at.Node().(ast.Expr); !ok || !isPresent(checks.Guard{Cond: e, Holds: true}) {
		return false
	}
	for role(at) == edge.ParenExpr_X || isAnd(at.Parent().Node()) {
		at = at.Parent()
	}
	return role(at) == edge.IfStmt_Cond || role(at) == edge.CaseClause_List
}

func isAnd(n ast.Node) bool {
	binary, ok := n.(*ast.BinaryExpr)
	return ok && binary.Op == token.LAND
}

// onlyExpectations reports whether an expression reads nothing but a table's rows and expected values.
func (s *source) onlyExpectations(e ast.Expr) bool {
	return !contains(e, func(id *ast.Ident) bool {
		switch obj := s.info.Uses[id].(type) {
		case *types.Func:
			return true
		case *types.Var:
			return !obj.IsField() && !expected(obj) && !s.isTableRow(obj)
		}
		return false
	})
}
