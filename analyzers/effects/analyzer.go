package effects

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/inventory"
)

// Analyzer returns a pass that reports nothing, and whose result is the package's Report.
func Analyzer(settings *config.Settings) *analysis.Analyzer {
	solved := solverAnalyzer(settings, true)
	return &analysis.Analyzer{
		Name:       "effects",
		Doc:        "list what each test reaches",
		Requires:   []*analysis.Analyzer{solved},
		ResultType: reflect.TypeFor[Report](),
		Run:        func(pass *analysis.Pass) (any, error) { return pass.ResultOf[solved].(*binary).report(), nil },
	}
}

func (b *binary) report() Report {
	var report Report
	if len(b.inv.Files) == 0 {
		return report
	}
	for _, s := range b.subjects() {
		at := b.pass.Fset.PositionFor(s.at.Pos(), false)
		t := Test{
			Package: b.inv.Path, Name: s.name, Runner: s.runner, File: at.Filename, Line: at.Line,
			Integration: s.isIntegration(), Effects: b.listed(nil, s),
		}
		if s.test != nil {
			report.Tests = append(report.Tests, t)
			continue
		}
		// Tests come first among the subjects, so the runner is there if it is in this half.
		runner := slices.IndexFunc(report.Tests, func(t Test) bool { return t.Name == s.runner })
		switch {
		case runner >= 0:
			report.Tests[runner].Effects = b.listed(report.Tests[runner].Effects, s)
		case len(t.Effects) > 0 || s.fixture.Kind == inventory.Main:
			t.Runner = ""
			report.SetUps = append(report.SetUps, t)
		}
	}
	return report
}

// listed adds a subject's effects to a list that holds each kind once, with its highest certainty.
func (b *binary) listed(list []Effect, s *subject) []Effect {
	for _, certainty := range []Certainty{Likely, Possible} {
		for _, e := range b.effects(s, certainty) {
			c := b.chain(s, e)
			effect := Effect{Kind: e.Kind, Certainty: certainty, Detail: e.Detail, Seam: c.seamName(), Trace: c.trace}
			switch i := slices.IndexFunc(list, func(old Effect) bool { return old.Kind == e.Kind }); {
			case i < 0:
				list = append(list, effect)
			case list[i].Certainty == Possible && certainty == Likely:
				list[i] = effect
			}
		}
	}
	slices.SortFunc(list, func(a, b Effect) int { return slices.Index(Kinds(), a.Kind) - slices.Index(Kinds(), b.Kind) })
	return list
}
