package mocks

import "fmt"

// exampleCode is the code under test in the examples of several rules.
const exampleCode = `package shop

import "context"

// Catalog knows the goods on sale.
type Catalog interface {
	GetPrice(ctx context.Context, sku string) (int, error)
}

// Total adds up the prices of the goods.
func Total(ctx context.Context, c Catalog, skus ...string) (sum int) {
	for _, sku := range skus {
		cents, _ := c.GetPrice(ctx, sku)
		sum += cents
	}
	return sum
}
`

// exampleTest returns a test that stubs a catalog, and buys tea and one more article.
func exampleTest(article, stubs string) string {
	return fmt.Sprintf(`package shop_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"

	"example.com/shop"
)

type mockCatalog struct{ mock.Mock }

func (m *mockCatalog) GetPrice(ctx context.Context, sku string) (int, error) {
	args := m.Called(ctx, sku)
	return args.Int(0), args.Error(1)
}

func TestTotal(t *testing.T) {
	catalog := &mockCatalog{}%s

	assert.Equal(t, 200, shop.Total(context.Background(), catalog, "tea", %q))
}
`, stubs, article)
}
