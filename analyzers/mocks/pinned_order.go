package mocks

import (
	"go/types"
	"slices"

	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/rule"
	"testlint/analyzers/mocks/internal/scene"
)

var pinnedOrder = &rule.Rule{
	ID: "pinned-order", Family: rule.Mocks, Preset: rule.Strict, Severity: rule.Warning,
	Summary: "A test demands an order of queries, or writes a count of one on a query.",
	Why: "A query changes nothing, so the code is free to ask earlier, later or again. `InOrder`, `After` and `NotBefore` on a " +
		"query take that freedom away, and so do `Once()` and `Times(1)`. Many projects write those by habit, so the rule is not " +
		"in the default preset.\n\n" +
		"Order the commands only, and let a query answer any number of times. `pinned-calls` says what a query is.",
	LeavesAlone: slices.Concat(countExemptions, []string{"The order of queries of a cursor or scanner, whose answers depend on its position."}),
	Example: rule.Example{
		Code: exampleCode,
		Bad: exampleTest("jam", `
	mock.InOrder(
		catalog.On("GetPrice", mock.Anything, "tea").Return(100, nil),
		catalog.On("GetPrice", mock.Anything, "jam").Return(100, nil),
	)`),
		Good: exampleTest("jam", `
	catalog.On("GetPrice", mock.Anything, "tea").Return(100, nil)
	catalog.On("GetPrice", mock.Anything, "jam").Return(100, nil)`),
	},
	Requires: scene.Requires,
	Run: each(func(e subject) {
		once := e.Count.Written != nil && e.Count.Max == 1 && !e.Count.Unknown && !e.Afterwards && !e.isNow()
		if e.Order == nil && !once || !e.isQuery() || e.Order != nil && e.isCursor() || !e.pins(e.countIsIncidental) {
			return
		}
		d := rule.Diagnostic{
			At:      e.countRange(),
			Message: e.Method + " must be called " + e.times() + ", but it only answers a question: a second read changes no behaviour",
			Help:    e.anyCount(),
			Cause:   "a test counts the calls of " + e.method(),
		}
		if e.Order != nil {
			d = rule.Diagnostic{
				At:      e.Call,
				Message: e.Method + " must be called in a fixed order, but it only answers a question",
				Help:    "take it out of the order, and order only the calls that change something",
				Cause:   "a test orders the calls of " + e.method(),
			}
		}
		e.report(d)
	}),
}

// isCursor reports whether the mock moves on with Next() bool or Scan() bool.
func (e subject) isCursor() bool {
	named := facts.Named(e.Mock.Type)
	return named != nil && slices.ContainsFunc([]string{"Next", "Scan"}, func(name string) bool {
		method, _, _ := types.LookupFieldOrMethod(named, true, nil, name)
		return method != nil && method.Type().String() == "func() bool"
	})
}
