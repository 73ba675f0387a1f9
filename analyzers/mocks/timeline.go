package mocks

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/mocks/internal/scene"
)

// showsInOutcome reports whether a check may fail, or the test is not about success, if the call does not come.
// A long test stubs, acts and checks several times over, in one function. Only the expectation's own round counts.
func (e subject) showsInOutcome(s *scene.Scene) bool {
	t := e.timelines.Get(s, e.newTimeline)
	own := function(e.At).Node()
	var beyond span
	if check, ok := t.checks.next(own, e.Chain.Pos()); ok && e.Count.Max != expectations.Unlimited { // Such a stub also serves what follows.
		if stub, ok := t.stubs.next(own, check+1); ok {
			beyond = span{stub, own.End()}
		}
	}
	anyLater := func(m marks) bool { return len(m.all) > m.before(e.At, e.Chain.Pos())+m.within(beyond) }
	return anyLater(t.outcomes) && (e.Library.SQL() || len(t.failingStubs.all) > t.failingStubs.within(beyond) || anyLater(t.failures))
}

// A timeline holds the places of a scene's stubs and checks.
type timeline struct {
	stubs, failingStubs marks
	checks              marks // but no calls of helpers
	outcomes            marks // the checks that demand more than no error
	failures            marks // those of them that demand an error
}

func (e subject) newTimeline(s *scene.Scene) *timeline {
	stubs := func(keep func(*expectations.Expectation) bool) marks {
		return newMarks(s.Expectations, func(stub *expectations.Expectation) (inspector.Cursor, bool) { return stub.At, keep(stub) })
	}
	checksThat := func(keep func(*checks.Check) bool) marks {
		return newMarks(s.Checks, func(c *checks.Check) (inspector.Cursor, bool) { return c.At, keep(c) })
	}
	return &timeline{
		stubs:        stubs(func(stub *expectations.Expectation) bool { return !stub.Afterwards }),
		failingStubs: stubs(e.mayFail),
		checks:       checksThat(func(c *checks.Check) bool { return c.Form != checks.Helper }),
		outcomes:     checksThat(func(c *checks.Check) bool { return e.looksAtOutcome(s, c) }),
		failures: checksThat(func(c *checks.Check) bool {
			return e.looksAtOutcome(s, c) && (e.aboutError(c) || e.expectsFailureStatus(s, c))
		}),
	}
}

// marks are sorted positions.
type marks struct {
	all        []token.Pos
	byFunction map[ast.Node][]token.Pos
}

func newMarks[T any](items []T, place func(T) (inspector.Cursor, bool)) marks {
	m := marks{byFunction: map[ast.Node][]token.Pos{}}
	for _, item := range items {
		if at, ok := place(item); ok {
			fn := function(at).Node()
			m.all, m.byFunction[fn] = append(m.all, at.Node().Pos()), append(m.byFunction[fn], at.Node().Pos())
		}
	}
	slices.Sort(m.all)
	for _, positions := range m.byFunction {
		slices.Sort(positions)
	}
	return m
}

// next returns a function's first mark from a position on.
func (m marks) next(fn ast.Node, pos token.Pos) (token.Pos, bool) {
	if rest := m.byFunction[fn][countBefore(m.byFunction[fn], pos):]; len(rest) > 0 {
		return rest[0], true
	}
	return token.NoPos, false
}

// before counts the marks before a position, in the functions around a node.
func (m marks) before(at inspector.Cursor, pos token.Pos) (n int) {
	for outer := range at.Enclosing() {
		n += countBefore(m.byFunction[outer.Node()], pos)
	}
	return n
}

func (m marks) within(s span) int { return countBefore(m.all, s.end) - countBefore(m.all, s.pos) }

func countBefore(sorted []token.Pos, pos token.Pos) int {
	n, _ := slices.BinarySearch(sorted, pos)
	return n
}

// function returns the innermost function around a node, or else its file.
func function(at inspector.Cursor) inspector.Cursor {
	for outer := range at.Enclosing((*ast.FuncLit)(nil), (*ast.FuncDecl)(nil), (*ast.File)(nil)) {
		return outer
	}
	return at
}
