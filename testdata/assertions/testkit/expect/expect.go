// Package expect holds test helpers whose names say little about what they do.
package expect

import (
	"testing"

	"fixtures.test/assertions/testkit/diff"
)

// Compare fails the test if the values differ.
func Compare[T comparable](tb testing.TB, got, want T) {
	tb.Helper()
	diff.Judge(tb, got, want)
}

// AssertSame only logs, in spite of its name.
func AssertSame[T comparable](tb testing.TB, got, want T) {
	tb.Helper()
	diff.Mention(tb, got, want)
}

// Checker holds the test.
type Checker struct{ tb testing.TB }

// With returns a Checker for tb.
func With(tb testing.TB) *Checker { return &Checker{tb: tb} }

// Positive fails the test unless n is above zero.
func (c *Checker) Positive(n int) {
	if n <= 0 {
		c.tb.Fatalf("got %d, want more than 0", n)
	}
}

// Func returns a closure that holds the test.
func Func(tb testing.TB) func(got, want int) {
	return func(got, want int) { diff.Judge(tb, got, want) }
}

// Reporter is the part of a test that Even needs.
type Reporter interface {
	Errorf(format string, args ...any)
}

// Even tells r about an odd number.
func Even(r Reporter, n int) {
	if n%2 != 0 {
		r.Errorf("%d is odd", n)
	}
}

// Repeat calls f n times.
func Repeat(n int, f func()) {
	for range n {
		f()
	}
}
