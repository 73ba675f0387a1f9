package edges_test

import (
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"fixtures.test/assertions/cart"
	"fixtures.test/assertions/edges"
)

func TestNilTable(t *testing.T) {
	var rows []int
	for _, cents := range rows { // want `rows is empty, so the checks in this loop never run`
		assert.NotEmpty(t, cart.Format(cents))
	}
}

func TestTableFromTypeSwitch(t *testing.T) {
	switch rows := any([]int{1}).(type) {
	case []int:
		for _, cents := range rows {
			assert.NotEmpty(t, cart.Format(cents))
		}
	}
}

func TestColumnThatNothingCalls(t *testing.T) {
	for _, tc := range []struct {
		text   string
		verify func(edges.Options)
	}{
		{"a", func(o edges.Options) { assert.Equal(t, "a", o.Name) }}, // want `nothing calls the table's verify`
	} {
		_, err := edges.Parse(tc.text)
		assert.NoError(t, err)
	}
}

func TestGoroutineAndThenOtherChecks(t *testing.T) {
	go func() { assert.Equal(t, "1.50", cart.Format(150)) }() // want `the test never waits for this goroutine`
	assert.Equal(t, "0.05", cart.Format(5))
}

func TestGoroutineAwaitedAtCleanUp(t *testing.T) {
	var wg sync.WaitGroup
	wg.Add(1)
	t.Cleanup(wg.Wait)
	go func() {
		defer wg.Done()
		assert.Equal(t, "1.50", cart.Format(150))
	}()
}

func TestGoroutineAndASleep(t *testing.T) {
	go func() { assert.Equal(t, "1.50", cart.Format(150)) }()
	time.Sleep(time.Second)
}

func TestGoroutineJoinedThroughSubject(t *testing.T) {
	c := cart.New()
	go func() { assert.Zero(t, c.Total()) }()
	c.Close()
}

func TestServer(t *testing.T) {
	go func() { assert.NoError(t, edges.Serve()) }()
}

func TestOtherSpellingsOfUnreached(t *testing.T) {
	for i := range make([]int, 0, 1) { // want `the table is empty`
		assert.NotEmpty(t, cart.Format(i))
	}
	_ = func() { assert.NotEmpty(t, cart.Format(1)) } // want `nothing calls this function`

	check := func() { assert.NotEmpty(t, cart.Format(2)) }
	go check() // want `the test never waits for this goroutine`
}
