package effects

import "testlint/analyzers/internal/rule"

var sleepRule = effectRule{
	certainty: Likely,
	objects:   oneOf(Sleep),
	Rule: rule.Rule{
		ID:      "effect-sleep",
		Preset:  rule.Default,
		Summary: "A unit test sleeps.",
		Why: "A sleep is too long on a fast machine and too short on a busy one. Wait for the event itself, " +
			"or run the test in a `testing/synctest` bubble, where time passes at once.",
		LeavesAlone: []string{
			"A sleep inside a `synctest` bubble, or for less than a millisecond.",
			"Timers and timeouts.",
			"A sleep before a retry, unless the test's values show that the first try fails.",
			"Housekeeping in the background: a library's goroutine, or a loop that never ends.",
		},
		Example: rule.Example{
			Code: `package shop

import "time"

// Total takes its time.
func Total() int {
	time.Sleep(time.Second)
	return 3
}
`,
			Bad: `package shop_test

import (
	"testing"

	"example.com/shop"
)

func TestTotal(t *testing.T) {
	if got := shop.Total(); got != 3 {
		t.Errorf("got %d, want 3", got)
	}
}
`,
			Good: `package shop_test

import (
	"testing"
	"testing/synctest"

	"example.com/shop"
)

func TestTotal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if got := shop.Total(); got != 3 {
			t.Errorf("got %d, want 3", got)
		}
	})
}
`,
		},
	},
}
