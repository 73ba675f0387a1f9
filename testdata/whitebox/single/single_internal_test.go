package single

import "testing"

func TestInFileThatIsInsideOnPurpose(t *testing.T) { t.Log(Double(1)) }

var _ = add
