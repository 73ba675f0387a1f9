package stays

import "testing"

func (s *Stack) Twice() {}

func TestMethodOnTypeOfTheCode(t *testing.T) { t.Log(Of()) }
