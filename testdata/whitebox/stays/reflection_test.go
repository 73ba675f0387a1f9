package stays

import (
	"reflect"
	"testing"
)

func TestAsksForPackagePath(t *testing.T) { t.Log(Of(), reflect.TypeOf(t).PkgPath()) }
