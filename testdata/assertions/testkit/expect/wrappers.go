package expect

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"fixtures.test/assertions/testkit/same"
)

// Differ wraps a library.
func Differ(tb testing.TB, got, other any) {
	tb.Helper()
	assert.NotEqual(tb, other, got)
}

// Identical wraps another package's wrapper.
func Identical(tb testing.TB, label string, want, got any) { same.Values(tb, got, want) }

// Must fails a test in a way that only the configuration can tell.
func Must(ok bool) {
	if !ok {
		panic("not ok")
	}
}

// Logs is all that Note needs of a test.
type Logs interface{ Logf(string, ...any) }

// Note only logs.
func Note(l Logs, n int) { l.Logf("%d", n) }

// Show only logs.
func (c *Checker) Show(n int) { c.tb.Log(n) }

// Contract is a test for others to run.
func Contract(t *testing.T) { t.Fail() }
