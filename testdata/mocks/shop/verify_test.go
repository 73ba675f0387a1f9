package shop_test

import (
	"errors"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"
	"github.com/stretchr/testify/require"

	"fixtures.test/mocks/gen/mockery"
	"fixtures.test/mocks/kit"
	"fixtures.test/mocks/shop"
)

func TestBareMocks(t *testing.T) {
	var zero kit.Mailer
	literal, made, built := &mockery.Catalog{}, new(kit.Mailer), kit.NewMailer()
	literal.EXPECT().Remove(nil, "tea").Return(nil) // want `nothing verifies literal, so the test passes if Remove is never called`
	zero.On("Flush")                                // want `nothing verifies zero`
	made.On("Send", "ann").Return(nil).Once()       // want `nothing verifies made`
	built.Mock.On("Flush").Return()                 // want `nothing verifies built`
	built.On("Send", "ann").Return(nil)
	require.NoError(t, shop.Retire(literal, "tea"))
	built.AssertCalled(t, "Send", "ann")
}

func verifiedMailer(t *testing.T) *kit.Mailer {
	m := kit.NewMailer()
	t.Cleanup(func() { m.AssertExpectations(t) })
	return m
}

func verify(t *testing.T, m interface{ AssertExpectations(mock.TestingT) bool }) {
	m.AssertExpectations(t)
}

func TestVerifiedMocks(t *testing.T) {
	mockery.NewCatalog(t).EXPECT().Remove(nil, "tea").Return(nil)
	verifiedMailer(t).On("Flush")
	together, local, remote, read, bare := kit.NewMailer(), kit.NewMailer(), kit.NewMailer(), kit.NewMailer(), kit.NewMailer()
	defer mock.AssertExpectationsForObjects(t, &together.Mock)
	together.On("Flush")
	local.On("Flush")
	remote.On("Flush")
	read.On("Flush")
	bare.On("Flush") // want `nothing verifies bare`
	verify(t, local)
	kit.Verify(t, remote)
	assert.Len(t, read.Calls, 1)
}

func TestVerifiedInALoop(t *testing.T) {
	m := kit.NewMailer()
	m.On("Flush")
	for _, each := range []*mock.Mock{&m.Mock} {
		each.AssertExpectations(t)
	}
}

func TestStubsThatOnlyPermit(t *testing.T) {
	m, c := kit.NewMailer(), &mockery.Catalog{}
	c.EXPECT().GetPrice(nil, "tea").Return(0, nil)
	m.On("Flush").Maybe()
	m.On("Create", "ann").Return(7, nil)
	m.On("Send", "ann").Run(func(mock.Arguments) {}).Return(nil)
	m.On("Validate", "ann").Return(nil)
	m.On("Accepts", "ann").Return(nil)
	m.On("Close")
	m.On("Warn", mock.Anything)
	m.On("Post", mock.Anything).Return(nil, nil)
	assert.Equal(t, 2, shop.Use(m, c))
}

func TestStubsInTurn(t *testing.T) {
	c := &mockery.Catalog{}
	c.EXPECT().Remove(nil, "tea").Return(errors.New("down")).Once()
	assert.Error(t, shop.Retire(c, "tea"))

	c.EXPECT().Remove(nil, "jam").Return(nil).Once() // want `nothing verifies c`
	assert.NoError(t, shop.Retire(c, "jam"))

	m := kit.NewMailer()
	m.On("Flush")
	m.On("Send", "ann").Return(errors.New("down"))
	assert.Equal(t, 1, shop.Use(m))
}

func TestRowsOfOneMock(t *testing.T) {
	tests := []struct {
		setUp   func(*mockery.Catalog, *kit.Mailer)
		wantErr bool
	}{
		{setUp: func(c *mockery.Catalog, m *kit.Mailer) {
			c.EXPECT().Remove(nil, "tea").Return(nil) // want `nothing verifies c`
			m.On("Flush")
		}},
		{setUp: func(catalog *mockery.Catalog, _ *kit.Mailer) {
			catalog.EXPECT().Remove(nil, "jam").Return(nil) // want `nothing verifies catalog`
		}},
		{setUp: func(c *mockery.Catalog, _ *kit.Mailer) { c.EXPECT().Remove(nil, "rum").Return(nil) }, wantErr: true},
	}
	for _, tc := range tests {
		c, m := &mockery.Catalog{}, kit.NewMailer()
		tc.setUp(c, m)
		if err := shop.Retire(c, "tea"); (err != nil) != tc.wantErr {
			t.Errorf("got %v", err)
		}
		m.AssertExpectations(t)
	}
}

func newMailer() *kit.Mailer { return kit.NewMailer() }

func TestSubtestsWithAMockEach(t *testing.T) {
	shared := kit.NewMailer()
	t.Run("first", func(*testing.T) {
		shared.On("Flush")
		m := newMailer()
		m.On("Flush") // want `nothing verifies m`
	})
	t.Run("second", func(*testing.T) {
		m := kit.NewMailer()
		m.On("Flush") // want `nothing verifies m`
	})
	t.Run("third", func(t *testing.T) {
		m := newMailer()
		m.On("Flush")
		m.AssertExpectations(t)
		shared.AssertExpectations(t)
	})
}

func TestClosesTheMailer(t *testing.T) {
	m := kit.NewMailer()
	m.On("Close") // want `nothing verifies m`
	assert.Equal(t, 1, shop.Use(m))
}

func TestRefusal(t *testing.T) {
	m := kit.NewMailer()
	m.On("Flush")
	assert.Equal(t, http.StatusBadRequest, shop.Use(m))
}

func TestInTheBackground(t *testing.T) {
	m, done := kit.NewMailer(), make(chan int)
	m.On("Flush")
	shop.Use(m, done)
	assert.Equal(t, 1, <-done)
}
