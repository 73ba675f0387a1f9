package moves // want `local_test.go uses only`

import "testing"

func TestLocalNamedLikeThePackage(t *testing.T) {
	moves, movespkg := Default, Left
	t.Log(moves, movespkg, Default)
}
