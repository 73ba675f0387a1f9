package mocks

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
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
		if n == 0 || !pinned || !e.isQuery() || !e.always(e.countIsIncidental) {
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

var countExemptions = []string{
	"Commands, such as `Save`, `Next`, `Load` and `GetOrCreate`.",
	"A count of zero, and a count that is not a constant, as in a table.",
	"A count that guards reading the recorded arguments, or shows that the checks in a stub ran.",
	"Sequences of answers, also from enclosing set-up, `ReturnsOnCall` or a stub that keeps state.",
	"Tests whose name, file, titles, comments or messages speak of a cache, memo, once, retry, poll, page, batch, dedup, lazy, singleflight, refresh or reuse.",
	"Tests that wait, for a goroutine, a channel, a sleep or `Eventually`: there a count shows that a loop went round.",
	"A count that is the test's only check besides \"no error\".",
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

var aboutCounts = regexp.MustCompile(`^((un)?cach(e|es|ed|ing|eable)|memo|memoi[sz].*|once|retr(y|ying|ies|ied|yable|iable)|backoff|poll(s|ed|ing|er)?|` +
	`pag(e|es|ed|ing|inat.*)|batch.*|dedup.*|lazy|lazily|singleflight|flight|refresh.*|reus(e|es|ed|ing))$`)

// countIsIncidental reports whether the test would still say the same without the count.
func (e subject) countIsIncidental(s *scene.Scene) bool {
	for _, other := range e.siblings(s) {
		if other.Inspects || other.Numbered || e.doesMore(s, other) || e.answersOtherwise(other) {
			return false
		}
	}
	return !e.Inspects && !e.doesMore(s, e.Expectation) && !s.Speaks(aboutCounts) && !e.waits(s) && e.checksOutcome(s)
}

// answersOtherwise reports whether another stub may answer the same call differently.
func (e subject) answersOtherwise(other *expectations.Expectation) bool {
	if e.Library.Spy() || other.Afterwards || e.differs(other) {
		return false
	}
	if e.Afterwards {
		return other.Count.Max != expectations.Unlimited
	}
	same := func(a, b ast.Expr) bool {
		_, named := a.(*ast.Ident)
		return (named || e.pass.TypesInfo.Types[a].Value != nil) && types.ExprString(a) == types.ExprString(b)
	}
	return len(e.Actions)+len(other.Actions) > 0 || !slices.EqualFunc(e.Returns, other.Returns, same)
}

// doesMore reports whether a stub's function may do more than give one answer: keep state, or check its arguments.
func (e subject) doesMore(s *scene.Scene, stub *expectations.Expectation) bool {
	for _, action := range slices.Concat(stub.Actions, stub.Returns) {
		if _, ok := e.pass.TypesInfo.TypeOf(action).Underlying().(*types.Signature); !ok {
			continue
		}
		functions := s.Functions(action)
		if len(functions) == 0 || slices.ContainsFunc(functions, e.isMoreThanAnswer) {
			return true
		}
	}
	return false
}

func (e subject) isMoreThanAnswer(fn inspector.Cursor) bool {
	if len(checks.Of(e.pass.Pass).In(fn.Node())) > 0 { // The count shows that these checks ran.
		return true
	}
	outside := func(target ast.Expr) bool {
		v := checks.Of(e.pass.Pass).Variable(target)
		return v == nil || v.Pos() < fn.Node().Pos()
	}
	for at := range fn.Preorder() {
		switch node := at.Node().(type) {
		case *ast.IndexExpr, *ast.IncDecStmt, *ast.SendStmt:
			return true
		case *ast.UnaryExpr:
			if node.Op == token.ARROW {
				return true
			}
		case *ast.AssignStmt:
			if node.Tok != token.DEFINE && slices.ContainsFunc(node.Lhs, outside) {
				return true
			}
		case *ast.CallExpr:
			if expectations.Of(e.pass.Pass).At(node) != nil || keepsCount.MatchString(e.calleeOf(node)) {
				return true
			}
		}
	}
	return false
}

var (
	keepsCount = regexp.MustCompile(`^sync(/atomic)?\.`)
	waiting    = regexp.MustCompile(`^time\.Sleep$|^sync\.WaitGroup\.Wait$|\.(Eventually|Consistently|Never)\w*$|^testing/synctest\.`)
)

func (e subject) waits(s *scene.Scene) bool {
	for at := range s.Nodes() {
		switch node := at.Node().(type) {
		case *ast.GoStmt:
			return true
		case *ast.UnaryExpr:
			if node.Op == token.ARROW {
				return true
			}
		case *ast.CallExpr:
			if waiting.MatchString(e.calleeOf(node)) {
				return true
			}
		}
	}
	return false
}

// checksOutcome reports whether the test checks more than "no error" and the counts of queries.
func (e subject) checksOutcome(s *scene.Scene) bool {
	counts := map[ast.Node]bool{}
	for _, other := range s.Expectations {
		other := subject{other, e.pass, e.index}
		switch {
		case other.isQuery() || other.forbids():
			counts[other.Count.Written], counts[other.At.Node()] = true, true
		case other.Enforced(), other.Library == expectations.Testify && other.Count.Min > 0 && other.verified(s):
			return true
		}
	}
	return slices.ContainsFunc(s.Checks, func(c *checks.Check) bool { return !counts[c.At.Node()] && e.looksAtOutcome(s, c) })
}
