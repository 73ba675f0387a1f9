//go:build db || !db

package configured_test

import (
	"testing"

	"fixtures.test/effects/values"
)

func TestByTag(t *testing.T) { values.Nap() }
