package cart_test

import (
	"log"
	"testing"
	"testing/synctest"

	"github.com/onsi/gomega"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"fixtures.test/assertions/cart"
	"fixtures.test/assertions/testkit/expect"
	"fixtures.test/assertions/testkit/fixture"
)

func TestEmptyBody(t *testing.T) { // want `no-assertion`
}

func TestResultDiscarded(t *testing.T) { // want `no-assertion`
	_ = cart.Format(150)
}

func TestResultCompared(t *testing.T) {
	if got := cart.Format(150); got != "1.50" {
		t.Errorf("got %q, want 1.50", got)
	}
}

func TestMismatchOnlyLogged(t *testing.T) { // want `no-assertion`
	if got := cart.Format(150); got != "1.50" {
		t.Logf("got %q, want 1.50", got)
	}
}

func TestHelperLogsThreePackagesDown(t *testing.T) { // want `no-assertion`
	expect.AssertSame(t, cart.Format(150), "1.50")
}

func TestHelperFailsThreePackagesDown(t *testing.T) {
	expect.Compare(t, cart.Format(150), "1.50")
}

func TestHelpersOnlySetUp(t *testing.T) { // want `no-assertion`
	c := fixture.Cart(t)
	c.Add(fixture.Dir(t), 150)
}

func TestHelperOnlySkipsHalfway(t *testing.T) { // want `no-assertion`
	c := cart.New()
	c.Add("tea", 150)
	fixture.Needs(t, c.Total() > 0)
	c.Close()
}

func TestStructHoldsT(t *testing.T) {
	check := expect.With(t)
	check.Positive(cart.MustParse("1.50"))
}

func TestClosureHoldsT(t *testing.T) {
	same := expect.Func(t)
	same(cart.MustParse("1.50"), 150)
}

func TestInterfaceGivenT(t *testing.T) {
	expect.Even(t, cart.MustParse("1.50"))
}

func TestInterfaceGivenLogger(t *testing.T) { // want `no-assertion`
	expect.Even(&cart.Logger{}, cart.MustParse("1.50"))
}

func TestErrorfOfLogger(t *testing.T) { // want `no-assertion`
	logger := &cart.Logger{}
	if got := cart.Format(150); got != "1.50" {
		logger.Errorf("got %q, want 1.50", got)
	}
}

func TestGomegaBoundToT(t *testing.T) {
	gomega.NewWithT(t).Expect(cart.Format(150)).To(gomega.Equal("1.50"))
}

func TestMustFunctionOfTheSubject(t *testing.T) { // want `no-assertion`
	cart.MustParse("1.50")
}

func TestConditionalAbortInTestCode(t *testing.T) {
	if got := cart.MustParse("1.50"); got != 150 {
		panic(got)
	}
}

func TestConditionalLogFatalInTestCode(t *testing.T) {
	if got := cart.MustParse("1.50"); got != 150 {
		log.Fatalf("got %d, want 150", got)
	}
}

func TestCheckInsideCallback(t *testing.T) {
	expect.Repeat(2, func() {
		require.Equal(t, "1.50", cart.Format(150))
	})
}

func TestCallbackWithoutCheck(t *testing.T) { // want `no-assertion`
	expect.Repeat(2, func() {
		cart.Format(150)
	})
}

func TestCheckInsideCleanup(t *testing.T) {
	c := cart.New()
	t.Cleanup(func() { assert.Equal(t, 150, c.Total()) })
	c.Add("tea", 150)
}

func TestDeferredCallInspectsOutcome(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("MustParse accepted a word")
		}
	}()
	cart.MustParse("tea")
}

func TestDeferredCallSwallowsOutcome(t *testing.T) { // want `no-assertion`
	defer func() { _ = recover() }()
	cart.MustParse("tea")
}

func TestBubbleWithCheck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		assert.Equal(t, "1.50", cart.Format(150))
	})
}

func TestBubbleWithoutCheck(t *testing.T) { // want `no-assertion`
	synctest.Test(t, func(t *testing.T) {
		cart.Format(150)
	})
}
