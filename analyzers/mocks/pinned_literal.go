package mocks

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/internal/rule"
	"testlint/analyzers/mocks/internal/scene"
)

var pinnedLiteral = &rule.Rule{
	ID: "pinned-literal", Family: rule.Mocks, Preset: rule.Strict, Severity: rule.Warning,
	Summary: "A mock matches an exact argument that is not one of the test's own inputs.",
	Why: "A value that the test never gave to the code was computed or chosen by the code, and the expectation repeats that " +
		"choice. Often it is the behaviour, such as the amount that is charged. Sometimes it is a detail, such as a page size or " +
		"a key's format. The rule cannot tell which, so it is for reviews and not in the default preset.\n\n" +
		"If the value is a detail, match it with the library's wildcard.",
	LeavesAlone: []string{
		"Values that the test gives to the code, or that a stub returns.",
		"An argument that selects among several answers of one method.",
		"Contexts, durations, times, `nil`, and what `pinned-argument` and `pinned-text` report.",
	},
	Example: rule.Example{
		Code: `package shop

import "context"

// Catalog knows the goods on sale.
type Catalog interface {
	GetPrice(ctx context.Context, key string) (int, error)
}

// Total adds up the prices of the goods.
func Total(ctx context.Context, c Catalog, skus ...string) (sum int) {
	for _, sku := range skus {
		cents, _ := c.GetPrice(ctx, "v2/"+sku)
		sum += cents
	}
	return sum
}
`,
		Bad: exampleTest("tea", `
	catalog.On("GetPrice", mock.Anything, "v2/tea").Return(100, nil)`),
		Good: exampleTest("tea", `
	catalog.On("GetPrice", mock.Anything, mock.Anything).Return(100, nil)`),
	},
	Requires: slices.Concat(scene.Requires, []*analysis.Analyzer{statementFacts}),
	Run: each(func(e subject) {
		text, _ := e.pinnedText()
		for i, arg := range e.Args {
			if _, reported := e.plumbing(i); reported || arg.Match != expectations.Equal || text.At == arg.Operand || e.forbids() || !e.isData(arg.Operand) {
				continue
			}
			if e.pins(func(s *scene.Scene) bool {
				return !e.selectsAnswer(s, i) && !e.isMatcher(s, arg.Operand) && e.isInvented(s, e.inputsOf(s), arg.Operand, maxHops)
			}) {
				e.report(rule.Diagnostic{
					At:      arg.Expr,
					Message: fmt.Sprintf("%s must get %s, which the test never gives to the code", e.Method, types.ExprString(arg.Operand)),
					Help:    "if that value is a detail and not the behaviour, " + e.wildcard("argument"),
					Cause:   fmt.Sprintf("a mock expects %s for %s", types.ExprString(arg.Operand), e.method()),
				})
			}
		}
	}),
}

func (e subject) isData(expr ast.Expr) bool {
	name := typeName(e.pass.TypesInfo.TypeOf(expr))
	return name != "context.Context" && name != "time.Duration" && name != "time.Time"
}

// isMatcher reports whether a helper or variable of the test gives a mock library's matcher.
func (e subject) isMatcher(s *scene.Scene, expr ast.Expr) bool {
	return slices.ContainsFunc(s.Origins(expr), func(o scene.Origin) bool {
		name := e.calleeOf(o.Expr)
		return strings.Contains(name, "/testify/mock.") || strings.Contains(name, "/mock/gomock.")
	})
}

// selectsAnswer reports whether another stub of the method expects something else for argument i.
func (e subject) selectsAnswer(s *scene.Scene, i int) bool {
	return !e.Afterwards && !e.Library.SQL() && len(e.peers(s, e.Method).written[i]) > 1
}

// isInvented reports whether an expression has a constant in it that is no input.
func (e subject) isInvented(s *scene.Scene, in inputs, expr ast.Expr, hops int) bool {
	return hops > 0 && slices.ContainsFunc(e.leaves(s, expr), func(leaf ast.Expr) bool {
		if value := e.pass.TypesInfo.Types[leaf].Value; value != nil {
			text, isText := e.text(leaf)
			return !in.constants[value.ExactString()] && (!isText || !in.hasText(text))
		}
		v := s.Variable(leaf)
		return !in.variables[v] && slices.ContainsFunc(s.Values(v), func(value scene.Value) bool { return e.isInvented(s, in, value.Expr, hops-1) })
	})
}
