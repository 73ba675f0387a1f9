package stays

import "testing"

func TestExpectsOwnFunctionName(t *testing.T) { t.Log(Of(), `stays\.TestExpectsOwnFunctionName\.func1`) }
