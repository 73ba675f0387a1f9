package assertions

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/prose"
)

// tolerance says that an error may come, and need not.
var tolerance = vocabulary(`may(be)?`, `might`, `either`, `possibl[ey]`, `accept\w*`, `tolerat\w*`, `depend\w*`, `allow\w*`, `(is|are|'s) (ok|okay|fine)`, `optional\w*`)

// failure says that an error is what a test or field is about.
var failure = vocabulary(`err(or)?s?`, `fail(s|ure)?`, `invalid`, `rejects?`)

// errorsCheckedIfPresent finds if err != nil { compare(err, wantErr) }, which passes without an error.
func (s *source) errorsCheckedIfPresent() {
	for _, c := range s.checks.All {
		if c.Negated || c.Got == nil || c.Relation == checks.Len {
			continue
		}
		for _, guard := range guards(c) {
			err := s.present(guard)
			if err == nil {
				continue
			}
			want := s.expectedOf(c, err)
			if want != nil && s.expectsError(c, err, want) && !s.requiresError(c, err) && !s.awaitsError(c, want) {
				s.report(c.At.Node(), fmt.Sprintf("%s is looked at only if an error occurred, and no check requires that one does", show(want)),
					fmt.Sprintf("fail when an error is expected and %s is nil: branch on what the test expects, not on %[1]s", err.Name()))
			}
		}
	}
}

// expectedOf returns what a check holds an error against: the other side, or a flag such as tc.wantErr.
func (s *source) expectedOf(c *checks.Check, err *types.Var) ast.Expr {
	switch {
	case c.Relation == checks.True && s.column(c.Got) != nil && failure.matches(prose.Spaced(s.named(c.Got).Name())):
		return c.Got
	case c.Want == nil || s.mentions(c.Got, err) == s.mentions(c.Want, err):
		return nil
	case s.mentions(c.Want, err):
		return c.Got
	default:
		return c.Want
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
func (s *source) expectsError(c *checks.Check, err *types.Var, want ast.Expr) bool {
	if tolerance.matches(s.comments(s.outermostBranch(c))) {
		return false
	}
	inTable := contains(want, func(e ast.Expr) bool {
		if col := s.column(e); col != nil {
			return len(col.values) > 0 && (expected(col.field) || col.field.Name() == "err")
		}
		v := s.checks.Variable(e)
		return expected(v) && !v.IsField() && s.checks.Only(v) != nil
	})
	_, written := s.Inventory.Text(want)
	v := s.named(want)
	// In one condition, err != nil && err != io.EOF is the way to tolerate an error.
	if inTable || len(c.Guards) > 0 || !written && (v == nil || v.Kind() != types.PackageVar) {
		return inTable
	}
	if written && c.Form != checks.Condition && c.Relation != checks.Contains {
		return true
	}
	// Otherwise it takes a test that checks nothing else.
	fn, t := function(c.At).Node(), s.Inventory.TestAt(c.At.Node().Pos())
	return t != nil && s.isBody(fn, t) && !s.useOf(c, err).checksMore
}

// awaitsError reports whether the error may yet come: in a later step, or a later turn of a loop that only it ends.
func (s *source) awaitsError(c *checks.Check, want ast.Expr) bool {
	for loop := range c.At.Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)) {
		if loop, ok := loop.Node().(*ast.ForStmt); ok && endless(loop) {
			return true
		}
		break
	}
	last := s.lastCompared.Get(function(c.At).Node(), s.lastSides)[types.ExprString(ast.Unparen(want))]
	return last != nil && last.Pos() > s.outermostBranch(c).End() && s.same(last, want)
}

// lastSides returns, by their spelling, the last of the values that a function's checks compare.
func (s *source) lastSides(fn ast.Node) map[string]ast.Expr {
	last := map[string]ast.Expr{}
	for _, c := range s.checks.In(fn) {
		for _, side := range []ast.Expr{c.Got, c.Want} {
			if side != nil {
				last[types.ExprString(ast.Unparen(side))] = side
			}
		}
	}
	return last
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
	use := s.useOf(c, err)
	return use.required || use.lastOfRow > c.At.Node().Pos()
}

// An errorIn is an error variable in a function.
type errorIn struct {
	err      *types.Var
	function ast.Node
}

// An errorUse is what a function does where the error may be nil.
type errorUse struct {
	required   bool      // it looks at the error
	checksMore bool      // it checks anything
	lastOfRow  token.Pos // its last check of a table's row alone, which can only ask whether an error was due
}

func (s *source) useOf(c *checks.Check, err *types.Var) errorUse {
	return s.errorUses.Get(errorIn{err, function(c.At).Node()}, func(in errorIn) (use errorUse) {
		isPresent := func(g checks.Guard) bool { return s.present(g) == err }
		use.required = slices.ContainsFunc(s.checks.Mentions(err), func(mention inspector.Cursor) bool { return s.mayRequire(mention, err, isPresent) })
		unguarded := func(other *checks.Check) bool { return !slices.ContainsFunc(guards(other), isPresent) }
		use.checksMore = slices.ContainsFunc(s.checks.In(in.function), unguarded)
		for _, other := range slices.Backward(s.rowChecks.Get(in.function, s.checksOfRow)) {
			if unguarded(other) {
				use.lastOfRow = other.At.Node().Pos()
				break
			}
		}
		return use
	})
}

func (s *source) mayRequire(mention inspector.Cursor, err *types.Var, isPresent func(checks.Guard) bool) bool {
	if _, assigned := checks.Assigned(mention); assigned || slices.ContainsFunc(checks.Guards(mention), isPresent) {
		return false
	}
	other := s.checks.Around(mention)
	if other == nil {
		return !s.opensBranch(mention, isPresent)
	}
	forbids := other.Relation == checks.Nil && !other.Negated && s.checks.Variable(other.Got) == err
	return !forbids && !slices.ContainsFunc(other.Guards, isPresent)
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

// checksOfRow returns a function's checks that look at a table's row alone.
func (s *source) checksOfRow(fn ast.Node) []*checks.Check {
	return slices.DeleteFunc(slices.Clone(s.checks.In(fn)), func(c *checks.Check) bool {
		return slices.ContainsFunc(c.Operands, func(e ast.Expr) bool { return !s.onlyExpectations(e) })
	})
}
