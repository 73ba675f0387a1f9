//go:build !plan9

package tagged_test

import "testing"

func TestMain(*testing.M) {}
