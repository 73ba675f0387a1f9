package copy // want `copy_test.go uses only`

import "testing"

func TestImportWouldHideBuiltin(t *testing.T) { t.Log(copy(make([]int, 1), Ints([]int{1}))) }
