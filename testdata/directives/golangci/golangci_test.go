package golangci

import "testing"

func bad() {}

func TestLeft(t *testing.T) {
	bad() //nolint:testlint // want "found"
	_ = 1 //nolint:testlint
	bad() //testlint:ignore bad it is known
}
