package configured_test

import (
	"testing"

	"fixtures.test/effects/values"
)

func TestByPath(t *testing.T) { values.Nap() }
