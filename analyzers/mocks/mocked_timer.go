package mocks

import (
	"go/types"
	"slices"

	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/prose"
	"testlint/analyzers/internal/rule"
	"testlint/analyzers/mocks/internal/scene"
)

var mockedTimer = &rule.Rule{
	ID: "mocked-timer", Family: rule.Mocks, Preset: rule.Strict, Severity: rule.Warning,
	Summary: "A mock expects the mechanics of a timer: `NewTimer`, `Reset`, `Stop`.",
	Why: "The behaviour is that something happens after some time. Whether the code gets there with one timer that it resets, a " +
		"new one each round, a ticker or a context's deadline is its own affair, and a mocked timer fixes that choice.\n\n" +
		"Let the time pass instead: run the test in `testing/synctest`, or use a fake clock that advances.",
	LeavesAlone: []string{"Durations and times as arguments.", "`Stop` and `Reset` of anything that is not a timer or a ticker."},
	Example: rule.Example{
		Code: `package shop

import "time"

// Clock makes timers.
type Clock interface{ NewTimer(d time.Duration) *time.Timer }

// SystemClock is the real Clock.
type SystemClock struct{}

// NewTimer calls time.NewTimer.
func (SystemClock) NewTimer(d time.Duration) *time.Timer { return time.NewTimer(d) }

// Await reports whether the payment arrives within a minute.
func Await(c Clock, paid <-chan struct{}) bool {
	select {
	case <-paid:
		return true
	case <-c.NewTimer(time.Minute).C:
		return false
	}
}
`,
		Bad: `package shop_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"

	"example.com/shop"
)

type mockClock struct{ mock.Mock }

func (m *mockClock) NewTimer(d time.Duration) *time.Timer { return m.Called(d).Get(0).(*time.Timer) }

func TestAwaitGivesUp(t *testing.T) {
	clock := &mockClock{}
	clock.On("NewTimer", time.Minute).Return(time.NewTimer(0))

	assert.False(t, shop.Await(clock, nil))
}
`,
		Good: `package shop_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/shop"
)

func TestAwaitGivesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()

		assert.False(t, shop.Await(shop.SystemClock{}, nil))
		assert.Equal(t, time.Minute, time.Since(start))
	})
}
`,
	},
	Requires: scene.Requires,
	Run: each(func(e subject) {
		// A spy's stub demands nothing.
		if e.Signature == nil || e.Library.Spy() && e.Count.Written == nil || !e.makesTimer() && !e.drivesTimer() {
			return
		}
		e.report(rule.Diagnostic{
			At:      e.At.Node(),
			Message: "the expectation of " + e.Method + " pins how the code keeps time, and not what happens when time passes",
			Help:    "run the test in testing/synctest, or use a fake clock that advances",
			Cause:   "the tests of " + e.pass.Inventory.Path + " mock timers",
		})
	}),
}

func (e subject) makesTimer() bool {
	return slices.Contains([]string{"NewTimer", "NewTicker", "AfterFunc", "Timer", "Ticker"}, e.Method) && e.Signature.Results().Len() > 0 && startsWithDuration(e.Signature)
}

func (e subject) drivesTimer() bool {
	if e.Method != "Stop" && e.Method != "Reset" {
		return false
	}
	named := facts.Named(e.Mock.Type)
	if named == nil {
		return false
	}
	words := prose.Words(e.mockName())
	reset, _, _ := types.LookupFieldOrMethod(named, true, nil, "Reset")
	fn, ok := reset.(*types.Func)
	return ok && hasMethod(named, "Stop") && startsWithDuration(fn.Signature()) ||
		e.Signature.Params().Len() == 0 && (slices.Contains(words, "timer") || slices.Contains(words, "ticker"))
}

func startsWithDuration(sig *types.Signature) bool {
	return sig.Params().Len() > 0 && typeName(sig.Params().At(0).Type()) == "time.Duration"
}
