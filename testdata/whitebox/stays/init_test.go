package stays

import "testing"

func init() {}

func TestFileWithInit(t *testing.T) { t.Log(Of()) }
