package shop_test

import (
	"testing"

	"go.uber.org/mock/gomock"

	"fixtures.test/mocks/gen/uber"
	"fixtures.test/mocks/shop"
)

func TestDebugText(t *testing.T) {
	r := uber.NewMockRegistry(gomock.NewController(t))
	r.EXPECT().Debug("applying the discount") // want `Debug must get this exact text`
	r.EXPECT().Debug(gomock.Any())
	r.EXPECT().Debug("shop opened")
	r.EXPECT().Print("Thank you for your order.")
	shop.Use(r, []byte("shop opened\n"))
}

func TestLogsTheDiscount(t *testing.T) {
	uber.NewMockRegistry(gomock.NewController(t)).EXPECT().Debug("applying the discount")
}
