package stays

import "testing"

func provided() *Stack { return Of(1) }

func TestProvidesHelper(t *testing.T) { t.Log(provided()) }
