package edges_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/suite"

	"fixtures.test/assertions/cart"
	"fixtures.test/assertions/edges"
)

func TestChangeThroughAnotherMethod(t *testing.T) {
	q := &edges.Queue{}
	assert.Zero(t, q.Size)
	q.Describe()
	q.Push() // want `q.Push changes q, and no later check looks at it`
	q.Push()
}

func TestChangeSeenThroughAlias(t *testing.T) {
	q := &edges.Queue{}
	size := &q.Size
	q.Push()
	assert.Equal(t, 1, *size)
}

func TestChangeSeenThroughResult(t *testing.T) {
	q := &edges.Queue{}
	q.Push()
	size := q.Size
	assert.Equal(t, 1, size)
}

func TestChangeSeenByCallback(t *testing.T) {
	q := &edges.Queue{OnPush: func() { assert.Fail(t, "called") }}
	q.Push()
}

func TestChangeSeenByDeferredCheck(t *testing.T) {
	q := &edges.Queue{}
	defer func() { assert.NotNil(t, recover()) }()
	q.Push()
}

type QueueSuite struct {
	suite.Suite
	queue *edges.Queue
}

func TestQueueSuite(t *testing.T) { suite.Run(t, new(QueueSuite)) }

func (s *QueueSuite) TestPush() {
	s.queue.Push()
	s.Equal(1, s.queue.Size)
	s.queue.Push() // want `s.queue.Push changes s.queue`
}

func (s *QueueSuite) TestSubtests() {
	s.Run("checked", func() { s.Zero(s.queue.Size) })
	s.Run("unchecked", func() { cart.Format(150) }) // want `subtest "unchecked" has no assertion`
}

func TestSubtestsAndTheirParent(t *testing.T) {
	var got string
	check := func() { assert.Equal(t, "1.50", got) }
	t.Run("records", func(t *testing.T) { got = cart.Format(150) })
	t.Run("calls the closure", func(*testing.T) { check() })
}

func TestMessages(t *testing.T) {
	got, err := edges.Parse("a")
	if err != nil {
		t.Fatal("parsing failed") // want `this failure does not show err`
	}
	switch {
	case got.Name != "tea":
		t.Error("wrong name") // want `this failure shows neither got.Name nor "tea"`
	case got.Name != "jam":
		t.Error("want jam")
	case len(got.Name) != 1:
		t.Error("want one letter")
	case got.Force:
		t.Error("forced")
	case got.Name == "":
		t.Error("nameless")
	case got.Name != "a":
		t.Log(got)
		t.Fail()
	}
}

func TestSubtestCallsItsRow(t *testing.T) {
	rows := []struct{ verify func() }{{func() { assert.Equal(t, "1.50", cart.Format(150)) }}}
	for _, row := range rows {
		t.Run("row", func(*testing.T) { row.verify() })
	}
}

func TestLoanIsGivenBack(t *testing.T) {
	q := &edges.Queue{}
	loan := q.Lend()
	assert.Equal(t, -1, q.Size)
	q.Put(loan)
}

func TestGiftIsNotLookedAt(t *testing.T) {
	q := &edges.Queue{}
	assert.Equal(t, 0, q.Size)
	q.Put(&edges.Options{}) // want `unchecked-change`
}
