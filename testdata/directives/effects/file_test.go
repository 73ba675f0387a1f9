//testlint:effects env-write

package effects

import "testing"

func TestInAFile(t *testing.T) {
	reach("env-write")
	reach("net") // want "found"
}
