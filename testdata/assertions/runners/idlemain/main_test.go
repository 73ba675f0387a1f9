package idlemain_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"fixtures.test/assertions/cart"
)

var amount string

func TestMain(m *testing.M) { // want `unreached-assertion`
	amount = cart.Format(150)
}

func TestBehindIdleMain(t *testing.T) {
	assert.Equal(t, 150, cart.MustParse(amount))
}
