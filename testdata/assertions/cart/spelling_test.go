package cart_test

import (
	"testing"

	"fixtures.test/assertions/cart"
)

type lookalike struct{}

func (lookalike) Equal(t *testing.T, want, got any) { t.Log(want, got) }

func TestCalleeSpelledLikeTestify(t *testing.T) { // want `no-assertion`
	var assert lookalike
	assert.Equal(t, "1.50", cart.Format(150))
}
