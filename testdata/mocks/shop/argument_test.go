package shop_test

import (
	"context"
	"reflect"
	"testing"

	oldgomock "github.com/golang/mock/gomock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"
	"go.uber.org/mock/gomock"

	"fixtures.test/mocks/gen/fakes"
	"fixtures.test/mocks/gen/golang"
	"fixtures.test/mocks/gen/mockery"
	"fixtures.test/mocks/gen/moqs"
	"fixtures.test/mocks/gen/typed"
	"fixtures.test/mocks/gen/uber"
	"fixtures.test/mocks/kit"
	"fixtures.test/mocks/shop"
)

func TestRootContextInEveryLibrary(t *testing.T) {
	ctx, ctrl := context.Background(), gomock.NewController(t)
	uber.NewMockCatalog(ctrl).EXPECT().GetPrice(ctx, "tea")                                  // want `GetPrice must get the root context`
	typed.NewMockCatalog(ctrl).EXPECT().GetPrice(gomock.Eq(context.TODO()), "tea")           // want `root context`
	golang.NewMockCatalog(oldgomock.NewController(t)).EXPECT().Remove(oldgomock.Eq(ctx), "") // want `root context`
	uber.NewMockCatalog(ctrl).EXPECT().Remove(gomock.AssignableToTypeOf(ctx), "tea")         // want `root context`

	m := mockery.NewCatalog(t)
	m.EXPECT().GetPrice(ctx, "tea").Return(1, nil) // want `root context`
	m.On("Remove", mock.Anything, "tea").Return(nil).
		On("Remove", mock.IsType(ctx), "jam").Return(nil) // want `root context`
	m.AssertCalled(t, "Remove", ctx, "tea") // want `root context`
	m.AssertNotCalled(t, "Remove", ctx, "rum")

	fake := &fakes.FakeCatalog{}
	got, sku := fake.GetPriceArgsForCall(0)
	assert.Equal(t, ctx, got) // want `root context`
	assert.Equal(t, "tea", sku)
	assert.Equal(t, ctx, fake.RemoveArgs()[0].Arg1) // want `root context`

	moq := &moqs.CatalogMock{RemoveFunc: func(got context.Context, _ string) error {
		assert.Equal(t, ctx, got) // want `root context`
		return nil
	}}
	calls := moq.GetPriceCalls()
	if calls[0].Ctx != ctx { // want `root context`
		t.Error("wrong context")
	}
	assert.NotEqual(t, ctx, calls[1].Ctx)
}

type tenantKey struct{}

func TestOtherContexts(t *testing.T) {
	c := uber.NewMockCatalog(gomock.NewController(t))
	derived := context.Background()
	derived = context.WithValue(derived, tenantKey{}, "north")
	limited, cancel := context.WithCancel(context.Background())
	defer cancel()
	c.EXPECT().Remove(derived, "a")
	c.EXPECT().Remove(limited, "b")
	c.EXPECT().Remove(t.Context(), "c")
	c.EXPECT().Remove(gomock.Any(), "d")
	c.EXPECT().Remove(gomock.AssignableToTypeOf(reflect.TypeFor[context.Context]()), "e")
	for _, each := range []context.Context{context.Background(), derived} {
		c.EXPECT().Remove(each, "f")
	}
	m := kit.NewMailer()
	m.On("Attach", context.Background()).Maybe()
}

func TestContextFromAStub(t *testing.T) {
	ctx, ctrl := context.Background(), gomock.NewController(t)
	uber.NewMockRegistry(ctrl).EXPECT().Begin().Return(ctx)
	uber.NewMockCatalog(ctrl).EXPECT().Remove(ctx, "tea")
}

func TestContextOfEachRow(t *testing.T) {
	for _, tc := range []struct {
		ctx   context.Context
		setUp func(context.Context, *uber.MockCatalogMockRecorder)
	}{
		{context.TODO(), func(ctx context.Context, c *uber.MockCatalogMockRecorder) { c.Remove(ctx, "tea") }}, // want `root context`
		{t.Context(), func(ctx context.Context, c *uber.MockCatalogMockRecorder) { c.Remove(ctx, "tea") }},
	} {
		c := uber.NewMockCatalog(gomock.NewController(t))
		tc.setUp(tc.ctx, c.EXPECT())
		c.EXPECT().GetPrice(tc.ctx, "tea")
	}
}

func expectRemoval(c *uber.MockCatalog, ctx context.Context) { c.EXPECT().Remove(ctx, "tea") }

func TestHelperWithRootContext(t *testing.T) {
	expectRemoval(uber.NewMockCatalog(gomock.NewController(t)), context.Background())
}

func TestHelperWithDerivedContext(t *testing.T) {
	expectRemoval(uber.NewMockCatalog(gomock.NewController(t)), t.Context())
}

func TestReadBuffers(t *testing.T) {
	s := uber.NewMockStream(gomock.NewController(t))
	s.EXPECT().Read(make([]byte, 512)) // want `Read must get a buffer of one size`
	s.EXPECT().Read(gomock.Len(512))   // want `buffer of one size`
	s.EXPECT().Read(gomock.Any())
	random := uber.NewMockStream(gomock.NewController(t))
	random.EXPECT().Read(make([]byte, 8))
}

func TestOwnReadBuffer(t *testing.T) {
	s, buffer := uber.NewMockStream(gomock.NewController(t)), make([]byte, 4)
	s.EXPECT().Read(buffer)
	_, _ = shop.Stream(s).Read(buffer)
}
