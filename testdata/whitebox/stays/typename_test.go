package stays

import (
	"fmt"
	"testing"
)

type printed struct{ Stack }

func TestExpectsOwnTypeName(t *testing.T) { t.Log(fmt.Sprintf("%T", &printed{}) == "*stays.printed") }
