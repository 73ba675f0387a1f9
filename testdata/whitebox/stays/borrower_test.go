package stays

import "testing"

func TestNeedsHelper(t *testing.T) { t.Log(Of(), provided().Name) }
