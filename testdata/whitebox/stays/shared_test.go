package stays

import "testing"

var Shared = 1

func TestProvidesToExternalFile(t *testing.T) { t.Log(Of()) }
