package plainmain_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"fixtures.test/assertions/cart"
)

// With a *testing.T this is an ordinary test, and there is no m.Run to call.
func TestMain(t *testing.T) {
	assert.Equal(t, "1.50", cart.Format(150))
}
