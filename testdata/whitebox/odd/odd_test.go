package even // want `odd_test.go uses only`

import "testing"

func TestImportSpellsTheNameOut(t *testing.T) { t.Log(Two) }
