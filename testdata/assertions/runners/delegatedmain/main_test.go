package delegatedmain_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"

	"fixtures.test/assertions/cart"
	"fixtures.test/assertions/testkit/fixture"
)

func TestMain(m *testing.M) {
	os.Exit(fixture.Main(m))
}

func TestBehindDelegatingMain(t *testing.T) {
	assert.Equal(t, 150, cart.MustParse("1.50"))
}
