package stays

import "testing"

var strings = 1

func TestNameOfAnImportOutside(t *testing.T) { t.Log(Of(strings)) }
