package stays

import "testing"

var levelBeforeInit = Level

func TestVariableSetBeforeInit(t *testing.T) { t.Log(levelBeforeInit) }
