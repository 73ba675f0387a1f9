//go:build !plan9

package stays

import "testing"

func TestConstrainedByComment(t *testing.T) { t.Log(Of()) }
