package stays

import "testing"

type deep struct{}

func (deep) depth() int { return 9 }

func TestImplementsUnexportedMethod(t *testing.T) { t.Log(Depth(deep{})) }
