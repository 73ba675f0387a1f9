package stays

import "testing"

func TestMain(m *testing.M) { m.Run() }

func TestFileWithMain(t *testing.T) { t.Log(Of()) }
