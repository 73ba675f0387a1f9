package expect

import (
	"reflect"

	"go.uber.org/mock/gomock"
)

// MockPriceList has the shape that mockgen gives to a mock.
type MockPriceList struct{ ctrl *gomock.Controller }

// MockPriceListMockRecorder records its expectations.
type MockPriceListMockRecorder struct{ mock *MockPriceList }

// NewMockPriceList returns a mock.
func NewMockPriceList(ctrl *gomock.Controller) *MockPriceList { return &MockPriceList{ctrl} }

// EXPECT returns the recorder.
func (m *MockPriceList) EXPECT() *MockPriceListMockRecorder { return &MockPriceListMockRecorder{m} }

// Price is mocked.
func (m *MockPriceList) Price(name string) int {
	cents, _ := m.ctrl.Call(m, "Price", name)[0].(int)
	return cents
}

// Price expects a call.
func (r *MockPriceListMockRecorder) Price(name any) *gomock.Call {
	return r.mock.ctrl.RecordCallWithMethodType(r.mock, "Price", reflect.TypeOf(r.mock.Price), name)
}
