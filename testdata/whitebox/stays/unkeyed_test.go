package stays

import "testing"

func TestUnkeyedLiteral(t *testing.T) { t.Log([]*Stack{{"a", nil}}) }
