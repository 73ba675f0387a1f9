package shop

import "context"

// Total adds up the prices of the goods.
func Total(ctx context.Context, c Catalog, skus ...string) (int, error) {
	sum := 0
	for _, sku := range skus {
		cents, err := c.GetPrice(ctx, sku)
		if err != nil {
			return 0, err
		}
		sum += cents
	}
	return sum, nil
}

// Sum is Total for callers that have no context.
func Sum(c Catalog, skus ...string) int {
	sum, _ := Total(context.Background(), c, skus...)
	return sum
}

// Retire takes an article off sale.
func Retire(c Catalog, sku string) error { return c.Remove(context.Background(), sku) }

// Use stands for any code that works with collaborators and values.
func Use(values ...any) int { return len(values) }
