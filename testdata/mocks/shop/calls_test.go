package shop_test

import (
	"context"
	"testing"
	"time"

	oldgomock "github.com/golang/mock/gomock"
	"github.com/onsi/gomega"
	"github.com/smartystreets/goconvey/convey"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/mock/gomock"

	"fixtures.test/mocks/gen/fakes"
	"fixtures.test/mocks/gen/golang"
	"fixtures.test/mocks/gen/mockery"
	"fixtures.test/mocks/gen/moqs"
	"fixtures.test/mocks/gen/typed"
	"fixtures.test/mocks/gen/uber"
	"fixtures.test/mocks/shop"
)

// The patterns spell o-n-c-e with a dot, since a comment with that word excuses a count.

func TestCountsInEveryLibrary(t *testing.T) {
	ctrl := gomock.NewController(t)
	uber.NewMockCatalog(ctrl).EXPECT().GetPrice(nil, "a").Times(2)                             // want `GetPrice must be called exactly 2 times`
	typed.NewMockCatalog(ctrl).EXPECT().GetPrice(nil, "b").Return(1, nil).MinTimes(3)          // want `at least 3 times`
	golang.NewMockCatalog(oldgomock.NewController(t)).EXPECT().GetPrice(nil, "c").MaxTimes(2)  // want `at most 2 times`
	mockery.NewCatalog(t).EXPECT().GetPrice(nil, "d").Return(1, nil).Twice()                   // want `exactly 2 times`
	mockery.NewCatalog(t).On("Remove", nil, "e").Return(nil).On("GetPrice", nil, "e").Times(4) // want `exactly 4 times`
	mockery.NewCatalog(t).AssertNumberOfCalls(t, "GetPrice", 1)                                // want `exactly on.e`

	fake, moq, other := &fakes.FakeCatalog{}, &moqs.CatalogMock{}, &moqs.CatalogMock{}
	gomega.NewWithT(t).Expect(fake.GetPriceCallCount()).To(gomega.Equal(1)) // want `exactly on.e`
	if n := len(moq.GetPriceCalls()); n != 2 {                              // want `exactly 2 times`
		t.Errorf("got %d calls", n)
	}
	convey.Convey("counts", t, func() {
		convey.So(other.GetPriceCalls(), convey.ShouldHaveLength, 3) // want `exactly 3 times`
	})
	assert.Equal(t, 0, shop.Sum(fake))
}

func TestRoles(t *testing.T) {
	ctrl := gomock.NewController(t)
	r := uber.NewMockRegistry(ctrl)
	call := r.EXPECT().Currency().Return("EUR")
	call.Times(2)                                                         // want `Currency must be called`
	r.EXPECT().Catalog("main").Return(uber.NewMockCatalog(ctrl)).Times(2) // want `Catalog must be called`
	r.EXPECT().GetOrCreate("tea").Times(2)
	r.EXPECT().Load("tea").Times(2)
	r.EXPECT().Finalize().Times(2)
	r.EXPECT().Print("tea").Times(2)
	assert.Equal(t, 1, shop.Use(r))
}

func TestCountsThatPinNothing(t *testing.T) {
	ctrl, n := gomock.NewController(t), len(t.Name())
	uber.NewMockCatalog(ctrl).EXPECT().GetPrice(nil, "a").Times(0)
	uber.NewMockCatalog(ctrl).EXPECT().GetPrice(nil, "b").Times(1)
	uber.NewMockCatalog(ctrl).EXPECT().GetPrice(nil, "c").Times(2).AnyTimes()
	uber.NewMockCatalog(ctrl).EXPECT().GetPrice(nil, "d").Times(n)
	shop.Use(uber.NewMockCatalog(ctrl).EXPECT().GetPrice(nil, "e").Times(2))
	mockery.NewCatalog(t).EXPECT().GetPrice(nil, "f").Times(0)
	fake := &fakes.FakeCatalog{}
	assert.Zero(t, fake.GetPriceCallCount())
	assert.Equal(t, 0, shop.Sum(fake))
}

func TestClocks(t *testing.T) {
	ctrl, noon := gomock.NewController(t), time.Unix(0, 0)
	uber.NewMockClock(ctrl).EXPECT().Now().Return(noon) // want `Now must be called exactly on.e`
	uber.NewMockClock(ctrl).EXPECT().Now().Return(noon).AnyTimes()
	advancing := uber.NewMockClock(ctrl)
	advancing.EXPECT().Now().Return(noon)
	advancing.EXPECT().Now().Return(noon.Add(time.Hour))
	assert.Equal(t, 1, shop.Use(advancing))
}

func TestGuards(t *testing.T) {
	fake, moq := &fakes.FakeCatalog{}, &moqs.CatalogMock{}
	require.Equal(t, 1, fake.GetPriceCallCount())
	_, sku := fake.GetPriceArgsForCall(0)
	assert.Equal(t, "tea", sku)

	calls := moq.GetPriceCalls()
	require.Len(t, calls, 1)
	assert.Equal(t, "tea", calls[0].Sku)

	checking := &moqs.CatalogMock{GetPriceFunc: func(_ context.Context, sku string) (int, error) {
		assert.Equal(t, "tea", sku)
		return 1, nil
	}}
	assert.Len(t, checking.GetPriceCalls(), 1)
}

func TestSequences(t *testing.T) {
	m := mockery.NewCatalog(t)
	m.EXPECT().GetPrice(nil, "tea").Return(100, nil).Twice()
	m.EXPECT().GetPrice(nil, "tea").Return(50, nil)
	m.EXPECT().GetPrice(nil, "jam").Return(10, nil).Twice() // want `exactly 2 times`

	numbered, listing, prices := &fakes.FakeCatalog{}, &fakes.FakeCatalog{}, []int{1, 2}
	numbered.GetPriceReturnsOnCall(1, 50, nil)
	listing.GetPriceStub = func(context.Context, string) (int, error) { return prices[listing.GetPriceCallCount()-1], nil }
	assert.Equal(t, 3, shop.Use(m, numbered, listing))
	assert.Equal(t, 2, numbered.GetPriceCallCount())
	assert.Equal(t, 2, listing.GetPriceCallCount())
}

func TestReasons(t *testing.T) {
	t.Run("does not retry", func(t *testing.T) {
		c := &fakes.FakeCatalog{}
		assert.Equal(t, 0, shop.Sum(c, "tea"))
		assert.Equal(t, 1, c.GetPriceCallCount())
	})
	t.Run("in a message", func(t *testing.T) {
		c := &fakes.FakeCatalog{}
		assert.Equal(t, 0, shop.Sum(c, "tea", "tea"))
		assert.Equal(t, 1, c.GetPriceCallCount(), "the price is cached")
	})
	t.Run("in a comment", func(t *testing.T) {
		c := &fakes.FakeCatalog{}
		assert.Equal(t, 0, shop.Sum(c, "tea", "jam"))
		// Both come in one batch.
		assert.Equal(t, 1, c.GetPriceCallCount())
	})
	t.Run("in the background", func(t *testing.T) {
		c := &fakes.FakeCatalog{}
		go shop.Sum(c, "tea")
		assert.Equal(t, 1, shop.Use(c))
		assert.Equal(t, 1, c.GetPriceCallCount())
	})
	t.Run("only check", func(t *testing.T) {
		c := &fakes.FakeCatalog{}
		_, err := shop.Total(t.Context(), c, "tea")
		require.NoError(t, err)
		assert.Equal(t, 1, c.GetPriceCallCount())
	})
	t.Run("none", func(t *testing.T) {
		c := &fakes.FakeCatalog{}
		assert.Equal(t, 0, shop.Sum(c, "tea"))
		assert.Equal(t, 1, c.GetPriceCallCount()) // want `GetPrice must be called`
	})
}

func TestRowsAreNoSequence(t *testing.T) {
	tests := map[string]struct{ setUp func(*mockery.Catalog) }{
		"cheap":     {func(c *mockery.Catalog) { c.EXPECT().GetPrice(nil, "tea").Return(1, nil).Twice() }}, // want `exactly 2 times`
		"dear":      {func(c *mockery.Catalog) { c.EXPECT().GetPrice(nil, "tea").Return(9, nil).Twice() }}, // want `exactly 2 times`
		"two pages": {func(c *mockery.Catalog) { c.EXPECT().GetPrice(nil, "tea").Return(5, nil).Twice() }},
	}
	for name, tc := range tests {
		t.Run(name, func(t *testing.T) {
			c := mockery.NewCatalog(t)
			tc.setUp(c)
			assert.Positive(t, shop.Sum(c, "tea", "tea"))
		})
	}
}

func TestCountBeforeAndAfter(t *testing.T) {
	c := &fakes.FakeCatalog{}
	assert.Equal(t, 0, shop.Sum(c, "tea"))
	assert.Equal(t, 1, c.GetPriceCallCount())
	assert.Equal(t, 0, shop.Sum(c))
	assert.Equal(t, 1, c.GetPriceCallCount())
}

func TestSubtestsInAHelper(t *testing.T) { subtests(t) }

func subtests(t *testing.T) {
	t.Run("is lazy", func(t *testing.T) {
		c := &fakes.FakeCatalog{}
		assert.Equal(t, 0, shop.Sum(c, "tea"))
		assert.Equal(t, 1, c.GetPriceCallCount())
	})
	t.Run("adds up", func(t *testing.T) {
		c := mockery.NewCatalog(t)
		c.EXPECT().GetPrice(nil, "tea").Return(1, nil).Once()
		assert.Equal(t, 1, shop.Sum(c, "tea"))
		c.AssertNumberOfCalls(t, "GetPrice", 1) // want `GetPrice must be called`
	})
}
