package assertions

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/facts"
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
		outcome := "any error passes"
		if n, v := len(args), s.named(c.Got); expected(v) || v != nil && v.Kind() == types.PackageVar && s.underTest(v) { // The two are swapped, too.
			args[n-2], args[n-1], outcome = args[n-1], args[n-2], "it is never checked"
		}
		if instead == "EqualError" {
			args[len(args)-1] += ".Error()"
		}
		s.report(c.Call, show(message)+" is only the failure message here, so "+outcome,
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
			text, _ := s.Inventory.Text(e)
			return !strings.Contains(text, "should")
		}))
	}
	text, ok := s.Inventory.Text(message)
	if !ok {
		return false
	}
	if errorName.matches(text) || !explanation.matches(strings.ToLower(text)) && s.quotesError(text) {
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

// errorTexts is the summary of a package: the texts and formats that it makes errors of.
type errorTexts struct{ All []string }

var errorTextFacts = facts.Analyzer("errortexts", func(pass *analysis.Pass) *errorTexts {
	summary := &errorTexts{}
	for _, file := range pass.Files {
		if strings.HasSuffix(pass.Fset.File(file.FileStart).Name(), "_test.go") {
			continue
		}
		for n := range ast.Preorder(file) {
			call, ok := n.(*ast.CallExpr)
			if !ok || len(call.Args) == 0 || pass.TypesInfo.TypeOf(call) != types.Universe.Lookup("error").Type() {
				continue
			}
			if value := pass.TypesInfo.Types[call.Args[0]].Value; value != nil && value.Kind() == constant.String {
				summary.All = append(summary.All, constant.StringVal(value))
			}
		}
	}
	return summary
})

// quotesError reports whether some words are part of an error that the package under test makes.
func (s *source) quotesError(text string) bool {
	if !strings.Contains(strings.TrimSpace(text), " ") {
		return false
	}
	summary := s.ResultOf[errorTextFacts].(*facts.Index[errorTexts]).Package(s.Inventory.Path)
	return summary != nil && slices.ContainsFunc(summary.All, func(made string) bool { return strings.Contains(made, text) })
}
