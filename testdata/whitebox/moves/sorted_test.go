package moves // want `sorted_test.go uses only`

import (
	"testing"

	// The comment stays with its import.
	"fixtures.test/whitebox/stays"
)

func TestImportJoinsItsBlock(t *testing.T) { t.Log(stays.Of(Default.Low)) }
