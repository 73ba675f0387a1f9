package stays

import "testing"

func TestUnexportedField(t *testing.T) { t.Log(Of().items) }
