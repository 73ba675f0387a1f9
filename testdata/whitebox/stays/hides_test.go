package stays

import "testing"

func max(a, _ int) int { return a }

func TestHidesBuiltinFromTheCode(t *testing.T) { t.Log(Of()) }
