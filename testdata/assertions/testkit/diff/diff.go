// Package diff describes differences between values.
package diff

import (
	"fmt"
	"testing"

	"fixtures.test/assertions/testkit/verdict"
)

// Judge fails the test if the values differ.
func Judge(tb testing.TB, got, want any) {
	tb.Helper()
	if got != want {
		verdict.Reject(tb, fmt.Sprintf("got %v, want %v", got, want))
	}
}

// Mention logs the values if they differ.
func Mention(tb testing.TB, got, want any) {
	tb.Helper()
	if got != want {
		verdict.Remark(tb, fmt.Sprintf("got %v, want %v", got, want))
	}
}
