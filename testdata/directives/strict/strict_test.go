package strict

import "testing"

func TestStale(t *testing.T) {
	_ = 1 /* want "directive for mocks silences nothing" */    //testlint:ignore mocks it was known
	_ = 1 /* want "directive for testlint silences nothing" */ //nolint:testlint
	_ = 1 //nolint // It may be meant for another linter.
}
