package strict_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"
	"go.uber.org/mock/gomock"

	"fixtures.test/mocks/gen/mockery"
	"fixtures.test/mocks/gen/typed"
	"fixtures.test/mocks/gen/uber"
	"fixtures.test/mocks/shop"
)

func TestLiterals(t *testing.T) {
	ctrl := gomock.NewController(t)
	c, r := uber.NewMockCatalog(ctrl), uber.NewMockRegistry(ctrl)
	sku, key := "tea", "v2/tea"
	c.EXPECT().Remove(t.Context(), key) // want `Remove must get key, which the test never gives to the code`
	r.EXPECT().Print("Thank you.")      // want `pinned-literal`
	r.EXPECT().Load(sku)
	r.EXPECT().Currency().Return("EUR").AnyTimes()
	r.EXPECT().GetOrCreate("EUR")
	r.EXPECT().Debug("in the shop") // want `pinned-text`
	c.EXPECT().GetPrice(gomock.Any(), "one").Return(1, nil)
	c.EXPECT().GetPrice(gomock.Any(), "two").Return(2, nil)
	assert.Equal(t, 3, shop.Use(c, r, sku))
}

func TestOrder(t *testing.T) {
	ctrl := gomock.NewController(t)
	c, r, m := typed.NewMockCatalog(ctrl), uber.NewMockRegistry(ctrl), mockery.NewCatalog(t)
	removal := c.EXPECT().Remove(gomock.Any(), "tea").Times(1)
	gomock.InOrder(removal, r.EXPECT().Currency().AnyTimes()) // want `Currency must be called in a fixed order`
	c.EXPECT().GetPrice(gomock.Any(), "tea").After(removal)   // want `GetPrice must be called in a fixed order`
	m.EXPECT().GetPrice(mock.Anything, "tea").Once()          // want `exactly on.e.*pinned-order`
	mockery.NewCatalog(t).EXPECT().GetPrice(mock.Anything, "tea").After(time.Second)
	uber.NewMockCatalog(ctrl).EXPECT().GetPrice(gomock.Any(), "tea")
	assert.Equal(t, 4, shop.Use(c, r, m, "tea"))
}

func TestTimers(t *testing.T) {
	ctrl := gomock.NewController(t)
	clock, timer := uber.NewMockClock(ctrl), uber.NewMockTimer(ctrl)
	clock.EXPECT().NewTimer(time.Minute).Return(timer) // want `NewTimer pins how the code keeps time`
	timer.EXPECT().Stop().Return(true)                 // want `mocked-timer`
	clock.EXPECT().Now().AnyTimes()
	assert.Equal(t, 1, shop.Use(clock))
}

func TestMatcherFromHelper(t *testing.T) {
	longer := func(n int) any { return mock.MatchedBy(func(sku string) bool { return len(sku) > n+2 }) }
	c := mockery.NewCatalog(t)
	c.On("Remove", mock.Anything, longer(7)).Return(nil)
	assert.Equal(t, 1, shop.Use(c))
}

func TestOfTheMockItself(t *testing.T) {
	ctrl := gomock.NewController(t)
	c, other := uber.NewMockCatalog(ctrl), uber.NewMockCatalog(ctrl)
	c.EXPECT().GetPrice(context.Background(), gomock.Any()).Return(1, nil).Times(1)
	other.EXPECT().GetPrice(context.Background(), gomock.Any()).Return(1, nil) // want `pinned-argument`
	price, _ := c.GetPrice(context.Background(), "tea")
	assert.Equal(t, price, shop.Use(other))
}

type scanner struct{ mock.Mock }

func (s *scanner) Scan() bool { return s.Called().Bool(0) }

func (s *scanner) Text() string { return s.Called().String(0) }

func TestOrderOfCursor(t *testing.T) {
	s := &scanner{}
	mock.InOrder(s.On("Scan").Return(true), s.On("Text").Return("tea"))
	assert.Equal(t, 1, shop.Use(s))
}
