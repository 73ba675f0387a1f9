package edges_test

import (
	"flag"
	"fmt"
	"os/exec"
	"reflect"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"
	"go.uber.org/mock/gomock"

	"fixtures.test/assertions/cart"
	"fixtures.test/assertions/edges"
	"fixtures.test/assertions/testkit/expect"
)

func TestHolderOnlyLogs(t *testing.T) { // want `TestHolderOnlyLogs has no assertion`
	expect.With(t).Show(cart.MustParse("1.50"))
}

func TestAssertionsMadeAndNotUsed(t *testing.T) { // want `no-assertion`
	_ = assert.New(t)
	cart.Format(150)
}

func TestInterfaceThatCanOnlyLog(t *testing.T) { // want `no-assertion`
	expect.Note(t, cart.MustParse("1.50"))
}

func TestLoggerBehindInterface(t *testing.T) { // want `no-assertion`
	var logger edges.Errors = &cart.Logger{}
	if cart.Format(150) != "1.50" {
		logger.Errorf("got %s", cart.Format(150))
	}
}

func TestTestBehindInterface(t *testing.T) {
	logger := edges.Errors(t)
	if got := cart.Format(150); got != "1.50" {
		logger.Errorf("got %s", got)
	}
}

func TestConfiguredFunction(t *testing.T) {
	expect.Must(cart.Format(150) == "1.50")
}

func TestFunctionOfAnotherPackage(t *testing.T) {
	t.Run("contract", expect.Contract)
}

func TestMethodValue(t *testing.T) {
	fail := t.Errorf
	cart.New().Each(func(cart.Item) { fail("unexpected") })
}

var steps = []func(*testing.T){expect.Contract}

func TestTableOfFunctions(t *testing.T) {
	for _, step := range steps {
		t.Run("step", step)
	}
}

type strictPrices struct{ t *testing.T }

func (p strictPrices) Price(string) int { p.t.Fatal("asked"); return 0 }

func TestFakeHoldsTest(t *testing.T) {
	cart.Quote(strictPrices{t}, "tea", 0)
}

func TestOtherHalfChecks(t *testing.T) {
	edges.RunSelfCheck()
}

func TestUnfinishedInstead(t *testing.T) {
	reflect.DeepEqual(cart.Format(150), "1.50") // want `the result of reflect.DeepEqual is dropped`
}

func TestEmptyQueue(t *testing.T) {
	new(edges.Queue).Describe()
}

func TestEmptyText(t *testing.T) { // want `no-assertion`
	_, _ = edges.Parse("")
}

var calibrate = flag.Bool("calibrate", false, "")

func TestRunByHand(t *testing.T) {
	if !*calibrate {
		return
	}
	cart.Format(150)
}

func TestLoopsUntilDone(t *testing.T) {
	for q := new(edges.Queue); q.Size < 3; {
		q.Push()
	}
}

func TestSurvivesCollection(t *testing.T) {
	c := cart.New()
	runtime.GC()
	c.Total()
}

func TestConversionIsTheCheck(t *testing.T) {
	_ = fmt.Stringer(cart.New())
}

func TestChild(t *testing.T) { fmt.Print(cart.Format(150)) }

func TestParent(t *testing.T) {
	assert.NoError(t, exec.Command("self", "-test.run=^TestChild$").Run())
}

type prices struct{ mock.Mock }

func (p *prices) Price(name string) int { return p.Called(name).Int(0) }

func (p *prices) Forget(string) { p.Called() }

func TestUnverifiedStub(t *testing.T) { // want `no-assertion`
	p := &prices{}
	p.On("Price", "tea").Return(150)
	cart.Quote(p, "tea", 2)
}

func TestVerifiedStub(t *testing.T) {
	p := &prices{}
	p.On("Price", "tea").Return(150)
	cart.Quote(p, "tea", 2)
	p.AssertExpectations(t)
}

func TestOptionalExpectation(t *testing.T) { // want `no-assertion`
	p := expect.NewMockPriceList(gomock.NewController(t))
	p.EXPECT().Price(gomock.Any()).AnyTimes()
	cart.Quote(p, "tea", 2)
}

func TestRequiredExpectation(t *testing.T) {
	p := expect.NewMockPriceList(gomock.NewController(t))
	p.EXPECT().Price(gomock.Any())
	cart.Quote(p, "tea", 2)
}

func TestForbiddenCall(t *testing.T) {
	p := expect.NewMockPriceList(gomock.NewController(t))
	p.EXPECT().Price(gomock.Any()).Times(0)
	cart.Quote(p, "tea", 0)
}

func TestNoCallIsExpected(t *testing.T) {
	cart.Quote(expect.NewMockPriceList(gomock.NewController(t)), "tea", 0)
}

type harness struct {
	t *testing.T
	c *cart.Cart
}

func (h *harness) add() { h.t.Log("adding"); h.c.Add("tea", 150) }

func (h *harness) check() { assert.Equal(h.t, 150, h.c.Total()) }

func TestHarnessOnlyActs(t *testing.T) { // want `no-assertion`
	h := &harness{t, cart.New()}
	h.add()
}

func TestHarnessChecks(t *testing.T) {
	h := &harness{t, cart.New()}
	h.add()
	h.check()
}
