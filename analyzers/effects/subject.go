package effects

import (
	"go/ast"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"

	"testlint/analyzers/effects/internal/solver"
	"testlint/analyzers/effects/internal/summary"
	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/inventory"
)

// A subject is what effects are charged to: a test, or a fixture that runs once for many.
type subject struct {
	name, runner string
	test         *inventory.Test
	fixture      *inventory.Fixture
	node         ast.Node
	at           ast.Node   // its name
	own          []ast.Node // the code in which its findings lie
	marked       bool       // as an integration test, by something that is written down

	likely, possible solver.Result
}

func (s *subject) isIntegration() bool { return s.marked || s.likely.Gated }

func (s *subject) label() string {
	switch {
	case s.test != nil && s.test.Framework == inventory.Ginkgo:
		return strconv.Quote(s.name)
	case s.name == "_":
		return "top-level code"
	case s.fixture != nil && s.fixture.Body == inventory.Func{}:
		return "the initialiser of " + s.name
	}
	return s.name
}

func testSubject(t *inventory.Test) *subject {
	s := &subject{name: t.Name, runner: t.Runner, test: t, node: t.Node, at: t.At}
	for _, fn := range stepsOf(t) {
		if fn.Node != nil {
			s.own = append(s.own, fn.Node)
		}
	}
	return s
}

func stepsOf(t *inventory.Test) []inventory.Func {
	return slices.Concat(t.SetUp, []inventory.Func{t.Body}, t.CleanUp)
}

func fixtureSubject(f *inventory.Fixture) *subject {
	s := &subject{name: f.Name, runner: f.Runner, fixture: f, node: f.Node, at: f.Node, own: []ast.Node{f.Node}}
	switch n := f.Node.(type) {
	case *ast.FuncDecl:
		s.at = n.Name
	case *ast.ValueSpec:
		s.at = n.Names[0]
	case *ast.CallExpr:
		s.at = n.Fun
	}
	return s
}

// A plan says how the solver is to run the subjects.
type plan struct {
	groups  []solver.Group
	members [][]*subject // one for each job
	index   map[planKey]int
}

type planKey struct {
	runner, suite string
	specs, setUp  bool
}

func (b *binary) plan(subjects []*subject) *plan {
	p := &plan{index: map[planKey]int{}}
	for _, s := range subjects {
		key, job := planKey{runner: s.runner}, solver.Job(nil)
		switch t, f := s.test, s.fixture; {
		case t != nil:
			if key.specs = t.Framework == inventory.Ginkgo; t.Suite != nil {
				key.suite = t.Suite.Obj().Name()
			}
			for _, fn := range stepsOf(t) {
				job = append(job, b.code(fn, key.suite != ""))
			}
			if entry, ok := t.Node.(*ast.CallExpr); ok {
				job[len(t.SetUp)].Entry = b.position(entry.Lparen)
			}
		case f.Kind == inventory.BeforeSuite || f.Kind == inventory.AfterSuite:
			if key.specs, key.setUp = f.Suite == nil, f.Kind == inventory.BeforeSuite; f.Suite != nil {
				key.suite = f.Suite.Obj().Name()
			}
			job = solver.Job{b.code(f.Body, key.suite != "")}
		default:
			continue // The solver runs TestMain and the initialisers unasked.
		}
		if !key.specs && key.suite == "" {
			key = planKey{}
		}
		i, ok := p.index[key]
		if !ok {
			i, p.index[key] = len(p.groups), len(p.groups)
			p.groups, p.members = append(p.groups, b.group(key)), append(p.members, nil)
		}
		p.groups[i].Jobs, p.members[i] = append(p.groups[i].Jobs, job), append(p.members[i], s)
	}
	return p
}

func (b *binary) group(key planKey) solver.Group {
	var g solver.Group
	if b.pass.Pkg.Scope().Lookup(key.runner) != nil {
		g.Runner = summary.NewRef(b.pass.Pkg.Path(), key.runner)
	}
	if key.suite != "" {
		g.Suite = summary.NewRef(b.pass.Pkg.Path(), "*"+key.suite)
	}
	for _, f := range b.inv.Fixtures {
		shared := f.Suite == nil && key.specs || f.Suite != nil && f.Suite.Obj().Name() == key.suite
		if f.Kind == inventory.BeforeSuite && shared && !key.setUp {
			g.Before = append(g.Before, b.code(f.Body, f.Suite != nil))
		}
	}
	return g
}

func (b *binary) code(fn inventory.Func, ofSuite bool) solver.Code {
	switch {
	case ofSuite:
		return solver.Code{Method: fn.Object.Name()}
	case fn.Object != nil:
		return solver.Code{Function: summary.NewRef(fn.Object.Pkg().Path(), facts.LocalName(fn.Object))}
	case fn.Node != nil:
		return solver.Code{Literal: b.position(fn.Node.Pos())}
	}
	return solver.Code{}
}

func (b *binary) position(pos token.Pos) solver.Position {
	p := b.pass.Fset.PositionFor(pos, false)
	return solver.Position{File: filepath.Base(p.Filename), Line: int32(p.Line), Column: int32(p.Column)}
}
