package stays

import "testing"

func TestAssertsUnexportedMethod(t *testing.T) { t.Log(any(Of()).(interface{ depth() int })) }
