// Package cart adds up what a customer buys.
package cart

import "errors"

// ErrQuantity means that an item was added less than once.
var ErrQuantity = errors.New("the quantity must be positive")

// A Cart holds items. The zero value is empty.
type Cart struct{ cents int }

// Add puts an item into the cart.
func (c *Cart) Add(cents, quantity int) error {
	if quantity < 1 {
		return ErrQuantity
	}
	c.cents += cents * quantity
	return nil
}

// Discount takes a percentage off all that is in the cart.
func (c *Cart) Discount(percent int) { c.cents -= c.cents * percent / 100 }

// Total returns the price in cents.
func (c *Cart) Total() int { return c.cents }
