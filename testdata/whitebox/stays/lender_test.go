package stays

import "testing"

var lent = 1

func TestProvidesToExcludedFile(t *testing.T) { t.Log(Of(lent)) }
