package nolint

import "testing"

func bad() {}

func TestLines(t *testing.T) {
	bad() //nolint:testlint
	bad() //nolint:errcheck, TestLint // with a reason
	bad() //nolint
	bad() // nolint:all
	bad() //nolint:errcheck // want "found"
	bad() //nolinting // want "found"

	//nolint:testlint
	if true {
		bad()
	}
	bad() // want "found"

	// As in golangci-lint, these two reach no further.
	if true { //nolint:testlint
		bad() // want "found"
	}
	//nolint:testlint

	bad() // want "found"
}

//nolint:testlint
func TestWhole(t *testing.T) {
	bad()
}
