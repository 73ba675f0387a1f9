//testlint:effects exec,fs-read,fs-write

package checks_test

import (
	"go/ast"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/ruletest"
)

var relations = map[checks.Relation]string{
	checks.Other: "other", checks.Fail: "fail", checks.True: "true", checks.Nil: "nil", checks.Empty: "empty",
	checks.Equal: "equal", checks.Equivalent: "equivalent", checks.Len: "len", checks.Less: "less", checks.Greater: "greater",
	checks.Contains: "contains", checks.ErrorIs: "errorIs", checks.ErrorText: "errorText",
}

func list(exprs ...ast.Expr) string {
	var texts []string
	for _, e := range exprs {
		if e != nil {
			texts = append(texts, types.ExprString(e))
		}
	}
	return strings.Join(texts, ", ")
}

func describe(c *checks.Check) string {
	values := list(c.Got, c.Want)
	if c.Relation == checks.Other {
		values = list(c.Operands...)
	}
	text := relations[c.Relation] + "(" + values + ")"
	if c.Negated {
		text = "not " + text
	}
	for _, guard := range c.Guards {
		text += " if " + list(guard.Cond)
	}
	if len(c.Message) > 0 {
		text += ": " + list(c.Message...)
	}
	return text
}

func TestEveryLibraryHasOneShape(t *testing.T) {
	t.Parallel()
	analysistest.Run(t, ruletest.Dir(t), &analysis.Analyzer{
		Name: "describe", Doc: "describe each check", Requires: []*analysis.Analyzer{checks.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			for _, c := range checks.Of(pass).All {
				pass.ReportRangef(c.At.Node(), "%s", describe(c))
			}
			return nil, nil
		},
	}, "./assertions/libraries")
}
