package cart_test

import (
	"testing"

	"example.com/shop/cart"
)

func TestTotal(t *testing.T) {
	var c cart.Cart
	if err := c.Add(250, 2); err != nil {
		t.Fatal(err)
	}
	if got := c.Total(); got != 500 {
		t.Errorf("total = %d, want 500", got)
	}
}

func TestDiscount(t *testing.T) {
	var c cart.Cart
	_ = c.Add(1000, 1)
	c.Discount(10)
	t.Log("total:", c.Total())
}
