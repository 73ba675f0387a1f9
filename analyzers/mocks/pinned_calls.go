package mocks

import (
	"fmt"
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/internal/rule"
	"testlint/analyzers/mocks/internal/scene"
)

var pinnedCalls = &rule.Rule{
	ID: "pinned-calls", Family: rule.Mocks, Preset: rule.Default, Severity: rule.Warning,
	Summary: "A test demands a number of calls of a method that only answers a question.",
	Why: "Asking a query once more, or keeping its answer in a variable, changes no behaviour, yet it fails a test that counts. " +
		"The rule reports a written count of two or more on a query, a separate assertion that a query was called a positive " +
		"number of times, and any finite count on a clock's `Now`, gomock's default of one included.\n\n" +
		"Let the stub answer any number of times, and check the result.\n\n" +
		"A query returns something besides an error, and is a getter, returns another mock, or begins with Get, List, Find, " +
		"Fetch, Lookup, Is, Has, Exists, Count, Describe, Search, Peek or Info.",
	LeavesAlone: countExemptions,
	Example: rule.Example{
		Code: exampleCode,
		Bad: exampleTest("tea", `
	catalog.On("GetPrice", mock.Anything, "tea").Return(100, nil).Twice()`),
		Good: exampleTest("tea", `
	catalog.On("GetPrice", mock.Anything, "tea").Return(100, nil)`),
	},
	Requires: scene.Requires,
	Run: each(func(e subject) {
		n := e.limit()
		pinned := e.isNow() && e.Count.Max != expectations.Unlimited || e.Count.Written != nil && (n >= 2 || e.Afterwards)
		if n == 0 || !pinned || !e.isQuery() || !e.pins(e.countIsIncidental) {
			return
		}
		e.report(rule.Diagnostic{
			At:      e.countRange(),
			Message: fmt.Sprintf("%s must be called %s, but it only answers a question: one read more or less changes no behaviour", e.Method, e.times()),
			Help:    e.anyCount(),
			Cause:   "a test counts the calls of " + e.method(),
		})
	}),
}

// limit returns the number that a count is about, or 0.
func (e subject) limit() int {
	switch {
	case e.Count.Unknown:
		return 0
	case e.Count.Max == expectations.Unlimited:
		return e.Count.Min
	}
	return e.Count.Max
}

func (e subject) times() string {
	bound := "exactly"
	if e.Count.Max == expectations.Unlimited {
		bound = "at least"
	} else if e.Count.Min < e.Count.Max {
		bound = "at most"
	}
	if e.limit() == 1 {
		return bound + " once"
	}
	return fmt.Sprintf("%s %d times", bound, e.limit())
}

func (e subject) anyCount() string {
	switch {
	case e.Afterwards:
		return "delete this assertion: the test already checks the outcome"
	case e.Library == expectations.Gomock:
		return "use AnyTimes(), or MinTimes(1) if the call must come"
	}
	return "delete the count: the stub then answers any number of times"
}

type span struct{ pos, end token.Pos }

func (s span) Pos() token.Pos { return s.pos }
func (s span) End() token.Pos { return s.end }

// countRange points at the Times(2) of a chain, or else at the expectation.
func (e subject) countRange() analysis.Range {
	if call, ok := e.Count.Written.(*ast.CallExpr); ok && !e.Afterwards {
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
			return span{selector.Sel.Pos(), call.End()}
		}
	}
	return e.At.Node()
}
