// Package mocks finds mocks that pin how the code works, and mocks that nothing verifies.
// Its rules flag plumbing and leave data alone: most exact arguments are the behaviour.
package mocks

import (
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strings"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/memo"
	"testlint/analyzers/internal/rule"
	"testlint/analyzers/mocks/internal/scene"
)

// Rules returns the family's rules.
func Rules() []*rule.Rule {
	return []*rule.Rule{pinnedArgument, pinnedCalls, pinnedText, unverifiedMock, pinnedLiteral, pinnedOrder, mockedTimer}
}

// A subject is one expectation, as a rule examines it.
type subject struct {
	*expectations.Expectation
	*run
}

// A run is one rule's work on one package.
type run struct {
	pass  *rule.Pass
	index *scene.Index

	// The expectations of a scene, of which a long test has many, share these answers.
	inputs                        memo.Map[*scene.Scene, inputs]
	timelines                     memo.Map[*scene.Scene, *timeline]
	rosters                       memo.Map[*scene.Scene, *roster]
	called                        memo.Map[*scene.Scene, []string]
	ownCalls                      memo.Map[*scene.Scene, map[ownCall]bool]
	leaks                         memo.Map[*scene.Scene, leaks]
	waiting, outcome, contextStub memo.Map[*scene.Scene, bool]
	peerGroups                    memo.Map[methodIn, *peers]
	verdicts                      memo.Map[methodIn, bool]
}

// each makes a rule's Run out of a function that examines one expectation.
func each(examine func(subject)) func(*rule.Pass) {
	return func(pass *rule.Pass) {
		r := &run{pass: pass, index: scene.New(pass.Pass)}
		for _, e := range expectations.Of(pass.Pass).All {
			examine(subject{e, r})
		}
	}
}

// always reports whether something holds for every test that states the expectation, and one does.
func (e subject) always(holds func(*scene.Scene) bool) bool {
	scenes := e.index.Of(e.Expectation)
	return len(scenes) > 0 && !slices.ContainsFunc(scenes, func(s *scene.Scene) bool { return !holds(s) })
}

// pins reports whether something holds for every test that states the expectation, and none of them calls the method itself.
// A test of the mock has no code under test whose ways it could pin.
func (e subject) pins(holds func(*scene.Scene) bool) bool {
	return e.always(func(s *scene.Scene) bool {
		return holds(s) && !slices.ContainsFunc(s.Origins(e.Mock.Expr), func(o scene.Origin) bool {
			return e.ownCalls.Get(s, e.findOwnCalls)[ownCall{o.Identity(), e.Method}]
		})
	})
}

// An ownCall is a method that a test calls on a value.
type ownCall struct {
	receiver scene.Origin
	method   string
}

// findOwnCalls looks only at the test's own text: a fake among its helpers may call a mock for the code.
func (e subject) findOwnCalls(s *scene.Scene) map[ownCall]bool {
	found := map[ownCall]bool{}
	for call := range s.Calls() {
		receiver := checks.Receiver(e.pass.TypesInfo, call)
		if receiver == nil || expectations.Of(e.pass.Pass).At(call) != nil || e.pass.Inventory.TestAt(call.Pos()) == nil {
			continue
		}
		for _, o := range s.Origins(receiver) {
			found[ownCall{o.Identity(), ast.Unparen(call.Fun).(*ast.SelectorExpr).Sel.Name}] = true
		}
	}
	return found
}

// report names the test, unless several share the expectation.
func (e subject) report(d rule.Diagnostic) {
	if scenes := e.index.Of(e.Expectation); len(scenes) == 1 {
		d.Test = scenes[0].Test
	}
	e.pass.Report(d)
}

// forbids reports whether the expectation says that the call must not come.
func (e subject) forbids() bool { return e.Count.Max == 0 && !e.Count.Unknown }

// isZeroMock reports whether an origin is a variable that is itself the mock, as in var m mocks.Store.
func isZeroMock(o scene.Origin) bool {
	if o.Expr != nil || o.Holder == nil {
		return false
	}
	kind := o.Holder.Kind()
	_, isStruct := o.Holder.Type().Underlying().(*types.Struct)
	return isStruct && (kind == types.LocalVar || kind == types.PackageVar || kind == types.FieldVar)
}

// embedsMock reports whether a type is a testify mock that owns its expectations.
func embedsMock(t types.Type) bool {
	s, ok := t.Underlying().(*types.Struct)
	return ok && slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool {
		_, pointer := f.Type().(*types.Pointer)
		return f.Embedded() && !pointer && typeName(f.Type()) == "github.com/stretchr/testify/mock.Mock"
	})
}

// method names the mocked method for causes: with its type, and the type's package.
func (e subject) method() string { return typeName(e.Mock.Type) + "." + e.Method }

// mockName returns the name of the mock's type, or "".
func (e subject) mockName() string { return strings.TrimPrefix(path.Ext(typeName(e.Mock.Type)), ".") }

// typeName returns the full name of the named type that t is or points to, or "".
func typeName(t types.Type) string {
	if named := facts.Named(t); named != nil {
		return facts.Name(named.Obj())
	}
	return ""
}

func (e subject) text(expr ast.Expr) (string, bool) { return e.pass.Inventory.Text(expr) }
