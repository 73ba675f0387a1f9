package stays_test

import (
	"strings"
	"testing"

	"fixtures.test/whitebox/stays"
)

var sample, bytes, recover = 1, 2, 3

func TestOutside(t *testing.T) { t.Log(strings.ToUpper("a"), stays.Shared, sample, bytes, recover) }
