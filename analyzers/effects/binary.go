package effects

import (
	"cmp"
	"go/ast"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"testlint/analyzers/effects/internal/solver"
	"testlint/analyzers/effects/internal/summary"
	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/inventory"
)

// A binary is one half of a test binary. It solves for each certainty when that is first asked for.
type binary struct {
	pass     *analysis.Pass
	inv      *inventory.Inventory
	settings *config.Settings
	heavy    map[*summary.Func]bool

	subjects      func() []*subject // with their likely effects
	solvePossible func()
	calls         func() map[solver.Position]*ast.CallExpr
}

// solverAnalyzer returns a pass whose result is a *binary.
// Unless all are wanted, it leaves out the tests that are marked as integration tests.
func solverAnalyzer(settings *config.Settings, all bool) *analysis.Analyzer {
	marks := newMarks(settings.Effects.Integration)
	return &analysis.Analyzer{
		Name:       "solver",
		Doc:        "find what each test reaches",
		Requires:   []*analysis.Analyzer{inventory.Analyzer, summary.Analyzer},
		ResultType: reflect.TypeFor[*binary](),
		Run: func(pass *analysis.Pass) (any, error) {
			b := &binary{pass: pass, inv: inventory.Of(pass), settings: settings, heavy: map[*summary.Func]bool{}}
			b.calls = sync.OnceValue(b.indexCalls)
			b.subjects = sync.OnceValue(func() []*subject {
				subjects := slices.DeleteFunc(b.list(marks), func(s *subject) bool { return s.marked && !all })
				b.solve(subjects, true, func(s *subject) *solver.Result { return &s.likely })
				return subjects
			})
			b.solvePossible = sync.OnceFunc(func() {
				b.solve(b.subjects(), false, func(s *subject) *solver.Result { return &s.possible })
			})
			return b, nil
		},
	}
}

func (b *binary) list(marks *marks) []*subject {
	var subjects []*subject
	for _, t := range b.inv.Tests {
		subjects = append(subjects, testSubject(t))
	}
	for _, f := range b.inv.Fixtures {
		if f.Node != nil && b.inv.FileOf(f.Node.Pos()) != nil {
			subjects = append(subjects, fixtureSubject(f))
		}
	}
	marks.apply(b.inv, b.pass.TypesInfo, subjects)
	return subjects
}

func (b *binary) solve(subjects []*subject, likely bool, into func(*subject) *solver.Result) {
	if len(subjects) == 0 {
		return
	}
	p := b.plan(subjects)
	solution := solver.New(solver.Program{
		Package: b.pass.Pkg.Path(), Subject: b.inv.Path, Module: b.inv.Module, ModuleDir: b.inv.ModuleDir,
		Summary: b.pass.ResultOf[summary.Analyzer].(*facts.Index[summary.Package]).Package, Override: b.override, Heavy: b.heavy,
	}, likely).Solve(p.groups)

	for i, members := range p.members {
		for j, s := range members {
			*into(s) = solution.Groups[i][j]
		}
	}
	for _, s := range subjects {
		switch {
		case s.fixture == nil:
		case s.fixture.Kind == inventory.Main:
			*into(s) = solution.Main
		case s.fixture.Kind == inventory.Initialiser:
			*into(s) = solution.Initialisers[b.position(s.node.Pos())]
		}
	}
}

func (b *binary) override(function string) (kinds []Kind, ok bool) {
	for _, o := range b.settings.Effects.Functions {
		if config.MatchFunction(o.Name, function) {
			for _, effect := range o.Effects {
				kinds = append(kinds, Kind(effect))
			}
			return kinds, true
		}
	}
	return nil, false
}

// effects returns those of a subject that have a certainty and no higher one, the weightiest first.
func (b *binary) effects(s *subject, certainty Certainty) []solver.Effect {
	effects := slices.DeleteFunc(slices.Clone(s.likely.Effects), func(e solver.Effect) bool { return e.Kind == Unknown })
	if certainty == Possible {
		b.solvePossible()
		likely := effects
		effects = slices.DeleteFunc(slices.Concat(s.possible.Effects, s.likely.Effects), func(e solver.Effect) bool {
			return slices.ContainsFunc(likely, func(l solver.Effect) bool { return l.Kind == e.Kind })
		})
	}
	slices.SortStableFunc(effects, func(a, b solver.Effect) int { return cmp.Compare(weight(a), weight(b)) })
	return effects
}

// byWeight puts first what a reader would want to hear of first.
var byWeight = []Kind{Net, Exec, Write, Read, EnvWrite, Sleep, Unknown, EnvRead, NetLoopback, WriteTemp, ReadTemp, ReadFixture, EnvRestored}

func weight(e solver.Effect) int {
	if e.Search {
		return 2*slices.Index(byWeight, e.Kind) + 1
	}
	return 2 * slices.Index(byWeight, e.Kind)
}

func (b *binary) indexCalls() map[solver.Position]*ast.CallExpr {
	calls := map[solver.Position]*ast.CallExpr{}
	for c := range b.inv.Root.Preorder((*ast.CallExpr)(nil)) {
		call := c.Node().(*ast.CallExpr)
		calls[b.position(call.Lparen)] = call
	}
	return calls
}
