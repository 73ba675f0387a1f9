package effects

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/inventory"
)

// Analyzer returns a pass that reports nothing, and whose result is the package's Report.
func Analyzer(*config.Settings) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "effects",
		Doc:        "list what each test reaches",
		Requires:   []*analysis.Analyzer{inventory.Analyzer},
		ResultType: reflect.TypeFor[Report](),
		Run: func(pass *analysis.Pass) (any, error) {
			var report Report
			inv := inventory.Of(pass)
			for _, t := range inv.Tests {
				at := pass.Fset.PositionFor(t.At.Pos(), false)
				report.Tests = append(report.Tests, Test{
					Package: inv.Path, Name: t.Name, Runner: t.Runner, File: at.Filename, Line: at.Line,
					Effects: []Effect{{Kind: Unknown, Certainty: Possible}},
				})
			}
			return report, nil
		},
	}
}
