package cart_test

import (
	"testing"

	"github.com/stretchr/testify/suite"

	"fixtures.test/assertions/cart"
)

type CartSuite struct {
	suite.Suite
	basket *cart.Cart
}

func TestCartSuite(t *testing.T) {
	suite.Run(t, new(CartSuite))
}

func (s *CartSuite) SetupTest() { s.basket = cart.New() }

func (s *CartSuite) TestMethodWithCheck() {
	s.basket.Add("tea", 150)
	s.Equal(150, s.basket.Total())
}

func (s *CartSuite) TestMethodWithoutCheck() { // want `no-assertion`
	s.basket.Add("tea", 150)
}

type TearDownSuite struct {
	suite.Suite
	basket *cart.Cart
}

func TestTearDownSuite(t *testing.T) {
	suite.Run(t, &TearDownSuite{basket: cart.New()})
}

func (s *TearDownSuite) TearDownTest() { s.Equal(150, s.basket.Total()) }

func (s *TearDownSuite) TestMethodCheckedAtTearDown() {
	s.basket.Add("tea", 150)
}
