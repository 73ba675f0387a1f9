package assertions

import (
	"fmt"
	"go/token"
	"slices"
	"sync"

	"testlint/analyzers/assertions/internal/failing"
	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/rule"
)

func noAssertion() *rule.Rule {
	return &rule.Rule{
		ID: "no-assertion", Family: rule.Assertions, Preset: rule.Default, Severity: rule.Warning,
		Summary: "A test that only a crash can fail.",
		Why: `A test that runs code and checks nothing counts as coverage, and passes whatever the code returns.
Compare a result with what you expect. If all that matters is that nothing panics, say so in the test's name or a comment.

A call asserts if it can reach ` + "`Fail`, `Error` or `Fatal`" + ` of the running test: through helpers in any package, through
a struct, closure or interface that holds ` + "`t`" + `, or through a mock's expectation that must be met. Set-up and clean-ups count.
List functions that fail a test in some other way under ` + "`assertions.functions`" + ` in the configuration.`,
		LeavesAlone: []string{
			"Race tests, which start goroutines or parallel subtests, and tests that wait or loop until something happens.",
			"A test with nothing to check: its calls return nothing, and change no object, recorder or mock that it holds.",
			"Calls that get only hostile input (`nil`, raw bytes, huge values), and sweeps: a counting loop that drops each result.",
			"A test that only prints what a function without parameters returns, which tends to differ from machine to machine.",
			"Helper processes, compile-time checks, measurements, tests of garbage collection, and tests that always skip or run only under a flag.",
			"A name, comment or log line that states the intent: does not panic, smoke, deadlock, out of range, fuzzing, an issue number.",
			"A test that drops no result, and whose name gives an edge case: nil, empty, closed, twice.",
			"A test whose `t` goes where the analysis cannot follow, as into `reflect`.",
			"A test that another assertion rule reports.",
		},
		Example: example(`
func TestTotal(t *testing.T) {
	shop.Total(150, 300)
}`, `
func TestTotal(t *testing.T) {
	if got := shop.Total(150, 300); got != 450 {
		t.Errorf("Total(150, 300) = %d, want 450", got)
	}
}`),
		Requires: requires(failing.Facts, errorTextFacts, mutatorFacts),
		Run:      run((*source).testsWithoutChecks),
	}
}

const checkSomething = "compare a result with what you expect; if the point is that nothing panics, say so in the name or a comment"

func (s *source) testsWithoutChecks() {
	oracle := failing.New(s.Pass)
	begun := sync.OnceValue(func() (positions []token.Pos) {
		for _, d := range find(s.Pass, unfinishedChecks...) {
			positions = append(positions, d.At.Pos())
		}
		slices.Sort(positions)
		return positions
	})
	var unchecked []int // in s.found
	for _, t := range s.Inventory.Tests {
		if t.Delegates || t.Orphan {
			continue
		}
		code, harmless := oracle.Harmless(t, slices.Concat([]inventory.Func{t.Body}, t.SetUp, t.CleanUp)...)
		if !harmless || s.needsNoCheck(t.Name, t.Node, t.Body, code) || s.spawned(t) || anyIn(begun(), code) {
			continue
		}
		name := t.Name
		if t.Framework == inventory.Ginkgo {
			name = fmt.Sprintf("spec %q", name)
		}
		if t.Body.Block != nil && len(t.Body.Block.List) == 0 {
			s.reportTest(t, name+" is empty, and passes", "write the test, skip it with a reason, or delete it", "")
		} else {
			unchecked = append(unchecked, len(s.found))
			s.reportTest(t, name+" has no assertion, so only a crash can fail it", checkSomething, "")
		}
	}
	if len(unchecked) >= habit {
		for _, i := range unchecked {
			s.found[i].Cause = "the tests of " + s.Inventory.Path + " have no assertions"
		}
	}
}

// habit is the number of such tests in a package from which they are one decision, and are shown as one item.
const habit = 10
