// Package same holds a plain wrapper of a comparison.
package same

import (
	"reflect"
	"testing"
)

// Values fails the test unless the values are equal.
func Values(tb testing.TB, got, want any) {
	tb.Helper()
	if !reflect.DeepEqual(got, want) {
		tb.Errorf("got %v, want %v", got, want)
	}
}
