package stays

import "testing"

func TestNeverUsesThePackage(t *testing.T) { t.Log(1) }
