package stays

import "testing"

func TestUnexportedFunction(t *testing.T) { t.Log(clamp(1)) }
