package stays

import "testing"

func TestConstrainedByName(t *testing.T) { t.Log(Of()) }
