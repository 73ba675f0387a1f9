package single

import "testing"

func TestInFileThatCanMove(t *testing.T) { t.Log(Double(1)) }
