//testlint:effects exec,fs-read,fs-write

package inventory_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/ruletest"
)

func tree(subtests []*inventory.Subtest) string {
	var names []string
	for _, sub := range subtests {
		names = append(names, sub.Name)
		if len(sub.Subtests) > 0 {
			names = append(names, tree(sub.Subtests))
		}
	}
	return "[" + strings.Join(names, " ") + "]"
}

func describe(t *inventory.Test) string {
	text := t.Name
	for _, part := range []struct {
		present bool
		text    string
	}{
		{t.Runner != "", "run by " + t.Runner},
		{t.Orphan, "orphan"},
		{t.Delegates, "delegates"},
		{len(t.SetUp) > 0, fmt.Sprint("before ", len(t.SetUp))},
		{len(t.CleanUp) > 0, fmt.Sprint("after ", len(t.CleanUp))},
		{len(t.Subtests) > 0, "subtests " + tree(t.Subtests)},
	} {
		if part.present {
			text += " " + part.text
		}
	}
	return text
}

func TestEveryFrameworkIsListed(t *testing.T) {
	t.Parallel()
	analysistest.Run(t, ruletest.Dir(t), &analysis.Analyzer{
		Name: "describe", Doc: "describe each test", Requires: []*analysis.Analyzer{inventory.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			for _, test := range inventory.Of(pass).Tests {
				pass.ReportRangef(test.At, "%s", describe(test))
			}
			for _, fixture := range inventory.Of(pass).Fixtures {
				pass.ReportRangef(fixture.Node, "%s", strings.TrimSuffix("fixture "+fixture.Name+" for "+fixture.Runner, " for "))
			}
			return nil, nil
		},
	}, "./assertions/inventory")
}
