package stays // want `control_test.go uses only`

import "testing"

// Nothing else in the directory keeps the package's files inside.
func TestControl(t *testing.T) { t.Log(Of(Level)) }
