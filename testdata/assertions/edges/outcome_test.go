package edges_test

import (
	"bytes"
	"io"
	"math"
	"strings"
	"testing"
	"time"

	"fixtures.test/assertions/cart"
	"fixtures.test/assertions/edges"
)

func TestCallsGiveNothing(t *testing.T) {
	q := &edges.Queue{}
	q.Describe()
	q.Named("tea")
	edges.Announce(io.Discard, "tea")
}

func TestOutputIsNotRead(t *testing.T) { // want `no-assertion`
	var out bytes.Buffer
	edges.Announce(&out, "tea")
}

func TestStateIsNotRead(t *testing.T) { // want `no-assertion`
	q := &edges.Queue{Size: 1}
	q.Push()
}

func TestUnmadeQueueIsUsable(t *testing.T) {
	var q edges.Queue
	q.Push()
}

func TestOnlyTearsDown(t *testing.T) {
	cart.New().Close()
}

func TestMissingQueue(t *testing.T) {
	var c *cart.Cart
	_ = c.String()
}

func TestShowsTheMachine(t *testing.T) {
	t.Log(edges.Host())
}

func TestShowsAnAnswer(t *testing.T) { // want `no-assertion`
	t.Log(cart.Amount(150))
}

func TestOddInput(t *testing.T) {
	_ = edges.Decode(nil)
	_ = edges.Decode([]byte{0xff, 0})
	_ = edges.Decode([]byte("\xff"))
	_, _ = edges.Parse(strings.Repeat("(", 9999))
	cart.Format(math.MinInt)
	cart.Format(1 << 30)
}

func TestPlainInput(t *testing.T) { // want `no-assertion`
	_ = edges.Decode([]byte("tea"))
}

func TestMalformedAmount(t *testing.T) {
	_, _ = cart.Parse("1..5")
}

func TestSweep(t *testing.T) {
	for cents := range 1000 {
		cart.Format(cents)
	}
}

func TestFewRows(t *testing.T) { // want `no-assertion`
	for _, cents := range []int{5, 150} {
		cart.Format(cents)
	}
}

func TestMeasures(t *testing.T) {
	start := time.Now()
	cart.Format(150)
	t.Log(time.Since(start))
}

func TestAnswerIsOnlyInput(t *testing.T) {
	edges.Announce(io.Discard, cart.Format(150))
}

func TestEitherWay(t *testing.T) {
	_, _ = cart.Parse("1,5") // This may or may not parse.
}

func TestSetUpDropsItsError(t *testing.T) {
	options, _ := edges.Parse("tea")
	edges.Announce(io.Discard, options.Name)
}

func TestAnswerIsKeptAndNotChecked(t *testing.T) { // want `no-assertion`
	if _, err := edges.Parse("tea"); err != nil {
		return
	}
}

func TestDropsTheOnlyAnswer(t *testing.T) { // want `no-assertion`
	edges.Host()
}
