package assertions

import (
	"go/ast"
	"go/types"
	"slices"

	"testlint/analyzers/assertions/internal/failing"
	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/rule"
)

func noSubtestAssertion() *rule.Rule {
	return &rule.Rule{
		ID: "no-subtest-assertion", Family: rule.Assertions, Preset: rule.Strict, Severity: rule.Warning,
		Summary: "A subtest without an assertion, in a test that has one elsewhere.",
		Why: `Each subtest is listed as passed under its own name, which reads as a promise. One that checks nothing
hides among its neighbours, where ` + "`no-assertion`" + ` does not look.`,
		LeavesAlone: []string{
			"All that [`no-assertion`](no-assertion.md) leaves alone.",
			"A subtest that sets a variable of the test around it, which may check that.",
			"Subtests of a suite whose `SetupSubTest` or `TearDownSubTest` asserts.",
		},
		Example: example(`
func TestTotal(t *testing.T) {
	t.Run("two prices", func(t *testing.T) { assert.Equal(t, 450, shop.Total(150, 300)) })
	t.Run("no prices", func(t *testing.T) { shop.Total() })
}`, `
func TestTotal(t *testing.T) {
	t.Run("two prices", func(t *testing.T) { assert.Equal(t, 450, shop.Total(150, 300)) })
	t.Run("no prices", func(t *testing.T) { assert.Equal(t, 0, shop.Total()) })
}`),
		Requires: requires(failing.Facts, mutatorFacts),
		Run:      run((*source).subtestsWithoutChecks),
	}
}

func (s *source) subtestsWithoutChecks() {
	oracle := failing.New(s.Pass)
	for _, t := range s.Inventory.Tests {
		hooks := slices.Concat(t.SetUp, t.CleanUp)
		if len(t.Subtests) == 0 || s.skips(t.Body.Block) {
			continue
		}
		if _, harmless := oracle.Harmless(t, append(hooks, t.Body)...); harmless {
			continue
		}
		hooks = slices.DeleteFunc(hooks, func(hook inventory.Func) bool {
			return hook.Object == nil || hook.Object.Name() != "SetupSubTest" && hook.Object.Name() != "TearDownSubTest"
		})
		s.subtestsIn(oracle, t, t.Subtests, hooks)
	}
}

func (s *source) subtestsIn(oracle *failing.Oracle, t *inventory.Test, subtests []*inventory.Subtest, hooks []inventory.Func) {
	for _, sub := range subtests {
		code, harmless := oracle.Harmless(t, append([]inventory.Func{sub.Body}, hooks...)...)
		switch {
		case !harmless:
			s.subtestsIn(oracle, t, sub.Subtests, hooks)
		case s.records(sub.Body):
		case !s.needsNoCheck(s.titles(s.cursor(sub.Call))+"\n"+sub.Name, sub.Call, sub.Body, code) && !s.documents(sub.Call, crashIntent):
			s.report(sub.Call.Fun, "subtest "+show(sub.Call.Args[0])+" has no assertion, so only a crash can fail it", checkSomething)
		}
	}
}

// records reports whether a subtest sets a variable from outside.
func (s *source) records(body inventory.Func) bool {
	if body.Object != nil {
		return false
	}
	for id, at := range nodes[*ast.Ident](s.cursor(body.Node)) {
		v, ok := s.info.Uses[id].(*types.Var)
		if _, assigned := checks.Assigned(at); ok && assigned && v.Pos() < body.Node.Pos() {
			return true
		}
	}
	return false
}
