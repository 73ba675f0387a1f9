package stays

import "testing"

func TestExpectsOwnLine(t *testing.T) { t.Log(Of(), "line_test.go:5") }
