package shop_test

import (
	"testing"

	"github.com/stretchr/testify/mock"

	"fixtures.test/mocks/gen/mockery"
	"fixtures.test/mocks/kit"
)

func TestRootTypeNames(t *testing.T) {
	c := mockery.NewCatalog(t)
	c.EXPECT().GetPrice(mock.AnythingOfType("*context.emptyCtx"), "tea").Return(1, nil) // want `GetPrice must get a \*context.emptyCtx`
	c.EXPECT().GetPrice(mock.AnythingOfType("*context.valueCtx"), "jam").Return(2, nil) // want `context.valueCtx`
	c.On("Remove", mock.AnythingOfType("context.todoCtx"), "tea").Return(nil).Once()    // want `context.todoCtx`
	c.On("Remove", mock.AnythingOfType("context.todoCtx"), "tea").Return(nil)           // want `context.todoCtx`
}

func TestTypeNamesThatTellStubsApart(t *testing.T) {
	c := mockery.NewCatalog(t)
	c.EXPECT().GetPrice(mock.AnythingOfType("context.backgroundCtx"), "tea").Return(1, nil) // want `context.backgroundCtx`
	t.Run("in a transaction", func(*testing.T) {
		c.EXPECT().GetPrice(mock.AnythingOfType("*context.valueCtx"), "tea").Return(2, nil) // want `context.valueCtx`
	})
}

func TestTypeNamesThatAreNotSpelledInPlace(t *testing.T) {
	name := "context.todoCtx"
	root := mock.AnythingOfType("context.todoCtx")
	mockery.NewCatalog(t).EXPECT().Remove(mock.AnythingOfType(name), "tea")                       // want `context.todoCtx`
	mockery.NewCatalog(t).EXPECT().Remove(root, "tea")                                            // want `context.todoCtx`
	mockery.NewCatalog(t).EXPECT().Remove(mock.AnythingOfType( /* root */ "context.todoCtx"), "") // want `context.todoCtx`
}

func TestOtherTypeNames(t *testing.T) {
	m := kit.NewMailer()
	m.On("Attach", mock.AnythingOfType("*errors.errorString")).Maybe() // want `a type that package errors may rename`
	m.On("Attach", mock.AnythingOfType("backgroundCtx")).Maybe()       // want `context.backgroundCtx`
	m.On("Attach", mock.AnythingOfType("string")).Maybe()
	m.On("Attach", mock.AnythingOfType("*http.Request")).Maybe()
	m.On("Attach", mock.AnythingOfType("*shop.order")).Maybe()
}
