package stays

import "testing"

func TestInInternalFile(t *testing.T) { t.Log(Of()) }
