package stays

import (
	"bytes"
	"testing"
)

func TestImportTakenOutside(t *testing.T) { t.Log(Of(bytes.MinRead)) }
