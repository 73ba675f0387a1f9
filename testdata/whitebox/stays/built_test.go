package stays

import "testing"

func TestBuildsOwnTypeName(t *testing.T) { t.Log(Of(), "*stays."+t.Name()) }
