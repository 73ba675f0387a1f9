package stays

import (
	"fmt"
	"testing"
)

type shown struct{ Stack }

func ExampleOf() {
	fmt.Printf("%T", shown{})
	// Output: stays.shown
}

func TestExampleNamesOwnType(t *testing.T) { t.Log(Of()) }
