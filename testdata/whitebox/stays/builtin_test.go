package stays

import "testing"

func TestBuiltinHiddenOutside(t *testing.T) { t.Log(Of(), recover()) }
