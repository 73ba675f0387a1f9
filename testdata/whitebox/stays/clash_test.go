package stays

import "testing"

var sample = 1

func TestNameTakenOutside(t *testing.T) { t.Log(Of(sample)) }
