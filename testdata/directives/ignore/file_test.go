// Copyright notice.

//testlint:ignore bad the whole file

package ignore

import "testing"

func TestInAFile(t *testing.T) {
	bad()
	reach() // want "found"
}
