package stays

import "testing"

func TestInExportFile(t *testing.T) { t.Log(Of()) }
