package cart_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"fixtures.test/assertions/cart"
)

func TestLastChangeNotObserved(t *testing.T) {
	c := cart.New()
	c.Add("tea", 150)
	assert.Equal(t, 150, c.Total())
	c.Add("jam", 300) // want `unchecked-change`
}

func TestLastChangeOnlyTearsDown(t *testing.T) {
	c := cart.New()
	c.Add("tea", 150)
	assert.Equal(t, 150, c.Total())
	c.Close()
}

func TestBareFailAfterComparison(t *testing.T) {
	if cart.Format(150) != "1.50" {
		t.Fail() // want `mute-failure`
	}
}

func TestMessageWithoutValues(t *testing.T) {
	if got := cart.Format(150); got != "1.50" {
		t.Error("failed") // want `mute-failure`
	}
}

func TestConditionWithNoValueToShow(t *testing.T) {
	if _, err := cart.Parse("tea"); err == nil {
		t.Error("a word was accepted")
	}
}
