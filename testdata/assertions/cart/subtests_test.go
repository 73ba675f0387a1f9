package cart_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"fixtures.test/assertions/cart"
)

func TestSubtestsWithoutCheck(t *testing.T) { // want `no-assertion`
	for _, in := range []string{"1.50", "0.05"} {
		t.Run(in, func(t *testing.T) { _, _ = cart.Parse(in) })
	}
}

func formats(cents int, want string) func(*testing.T) {
	return func(t *testing.T) { assert.Equal(t, want, cart.Format(cents)) }
}

func shows(cents int) func(*testing.T) {
	return func(t *testing.T) { t.Log(cart.Format(cents)) }
}

func formatsZero(t *testing.T) { assert.Equal(t, "0.00", cart.Format(0)) }

func showsZero(t *testing.T) { t.Log(cart.Format(0)) }

func TestBuiltSubtestWithCheck(t *testing.T) {
	t.Run("small", formats(5, "0.05"))
}

func TestBuiltSubtestWithoutCheck(t *testing.T) { // want `no-assertion`
	t.Run("small", shows(5))
}

func TestNamedSubtestStartedByGoStatement(t *testing.T) {
	done := make(chan struct{})
	go t.Run("zero", func(t *testing.T) {
		t.Cleanup(func() { close(done) })
		formatsZero(t)
	})
	<-done
}

func TestDeferredNamedSubtestWithCheck(t *testing.T) {
	defer t.Run("zero", formatsZero)
}

func TestDeferredNamedSubtestWithoutCheck(t *testing.T) { // want `no-assertion`
	defer t.Run("zero", showsZero)
}

func TestOneSubtestOfTwoHasNoCheck(t *testing.T) {
	t.Run("format", func(t *testing.T) { assert.Equal(t, "0.05", cart.Format(5)) })
	t.Run("parse", func(t *testing.T) { _, _ = cart.Parse("0.05") }) // want `no-subtest-assertion`
}

func TestOneSubtestOfTwoStatesItsIntent(t *testing.T) {
	t.Run("format", func(t *testing.T) { assert.Equal(t, "0.05", cart.Format(5)) })
	t.Run("does not panic", func(t *testing.T) { _, _ = cart.Parse("") })
}
