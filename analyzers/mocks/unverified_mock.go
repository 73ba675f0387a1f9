package mocks

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/internal/rule"
	"testlint/analyzers/mocks/internal/scene"
)

var unverifiedMock = &rule.Rule{
	ID: "unverified-mock", Family: rule.Mocks, Preset: rule.Default, Severity: rule.Warning,
	Summary: "A test expects a command of a testify or SQL mock, but nothing verifies it: the test passes if the call never comes.",
	Why: "testify's `On` and an SQL mock's `ExpectExec` read like demands, but only allow a call until the mock is verified. " +
		"Delete the write from the code, and the test stays green.\n\n" +
		"Verify the mock where it is made: with mockery's `NewX(t)`, or with `AssertExpectations` or `ExpectationsWereMet` in " +
		"`t.Cleanup`. `AssertCalled` verifies only the method that it names. Mark a call that need not come with `Maybe()`.",
	LeavesAlone: []string{
		"Stubs of queries, stubs that return data (also through `Run`), and a `SELECT` that returns rows.",
		"Tests and table rows that expect an error.",
		"Stubs whose result the test goes on to check. `NoError` alone checks nothing.",
		"`Maybe()`, stubs in set-up that several tests share, and stubs of HTTP, logging and metrics: they permit a call.",
		"Mocks that verify at clean-up, and mocks that are made or checked in another package.",
	},
	Example: rule.Example{
		Code: `package shop

// Printer talks to the customer.
type Printer interface{ Print(text string) }

// Thank thanks the customer, and returns the points earned.
func Thank(p Printer, cents int) int {
	p.Print("Thank you!")
	return cents / 100
}
`,
		Bad:  fmt.Sprintf(thankTest, ""),
		Good: fmt.Sprintf(thankTest, "\n\tprinter.AssertExpectations(t)"),
	},
	Requires: scene.Requires,
	Run: each(func(e subject) {
		if e.Afterwards || e.Count.Min == 0 || e.Count.Unknown || !e.Library.SQL() && (e.Library != expectations.Testify || !e.isCommand()) {
			return
		}
		scenes := e.index.Of(e.Expectation)
		if len(scenes) != 1 || e.Library.SQL() && !e.isSQLCommand(scenes[0]) || e.showsInOutcome(scenes[0]) || e.verified(scenes[0]) {
			return
		}
		name, place := e.birth(scenes[0])
		help := fmt.Sprintf("call %s.AssertExpectations(t), or add Maybe() if the call need not come", name)
		if e.Library.SQL() {
			help = fmt.Sprintf("check %s.ExpectationsWereMet(), best in t.Cleanup where the mock is made", name)
		}
		e.report(rule.Diagnostic{
			At:      e.Call,
			Message: fmt.Sprintf("nothing verifies %s, so the test passes if %s is never called", name, e.Method),
			Help:    help,
			Cause:   "nothing verifies " + place,
		})
	}),
}

const thankTest = `package shop_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"

	"example.com/shop"
)

type mockPrinter struct{ mock.Mock }

func (m *mockPrinter) Print(text string) { m.Called(text) }

func TestThank(t *testing.T) {
	printer := &mockPrinter{}
	printer.On("Print", "Thank you!").Return()

	assert.Equal(t, 5, shop.Thank(printer, 500))%s
}
`

// birth returns the mock's name here, and a description of where it is made.
func (e subject) birth(s *scene.Scene) (name, place string) {
	name = types.ExprString(e.Mock.Expr)
	origin := s.Origins(e.Mock.Expr)[0]
	made, holder := e.Mock.Expr.Pos(), name
	if origin.Holder != nil {
		made, holder = origin.Holder.Pos(), origin.Holder.Name()
	}
	if origin.Expr != nil {
		made = origin.Expr.Pos()
	}
	return name, holder + " in " + s.Place(made)
}

// permits matches the first word of methods that tests stub only to let the code get past them.
var permits = regexp.MustCompile(`^(can|check|validate|verify|authorize|authenticate|err|read|load|query|select|scan|decode|unmarshal|` +
	`lock|unlock|rlock|observe|measure|gauge|histogram|timing)$`)

var observers = regexp.MustCompile(`(?i)logger|metric|tracer|span|statsd|telemetry`)

// isCommand reports whether a testify stub stands for an action, and gives the code nothing to go on.
func (e subject) isCommand() bool {
	words := scene.Words(e.Method)
	if e.Signature == nil || len(words) == 0 || len(e.Actions) > 0 || e.namesQuery() || permits.MatchString(words[0]) || e.logLevel() != "" {
		return false
	}
	if named := typeName(e.Mock.Type); observers.MatchString(named[strings.LastIndex(named, ".")+1:]) {
		return false
	}
	for result := range e.Signature.Results().Variables() {
		if typeName(result.Type()) == "net/http.Response" {
			return false
		}
	}
	if e.returnsData() && !slices.Contains(actionVerbs, words[0]) {
		return false
	}
	return !slices.ContainsFunc(e.Returns, func(answer ast.Expr) bool {
		tv := e.pass.TypesInfo.Types[answer]
		return !checks.IsError(tv.Type) && (tv.Value != nil || !e.isZero(answer))
	})
}

var writes = regexp.MustCompile(`(?i)^\W*(insert|update|delete|merge|upsert|replace)\b`)

// isSQLCommand reports whether the code under test must change something to meet the expectation.
func (e subject) isSQLCommand(s *scene.Scene) bool {
	switch e.Method {
	case "Query", "Prepare":
		texts := e.texts(s, e.Statement)
		return len(texts) > 0 && !slices.ContainsFunc(texts, func(text string) bool { return !writes.MatchString(text) })
	case "Begin", "BeginTx", "Commit", "Rollback", "Close": // The test may make these calls itself.
		verb := strings.TrimSuffix(e.Method, "Tx")
		for call := range s.Calls() {
			name := e.calleeOf(call)
			method := strings.TrimPrefix(name[strings.LastIndex(name, ".")+1:], "Must")
			if strings.HasPrefix(method, verb) && !strings.HasPrefix(name, e.pass.Inventory.Path+".") {
				return false
			}
		}
	}
	return true
}

// showsInOutcome reports whether a check may fail, or the test is not about success, if the call does not come.
func (e subject) showsInOutcome(s *scene.Scene) bool {
	stubs, later := e.phase(s)
	later = slices.DeleteFunc(later, func(c *checks.Check) bool { return !e.looksAtOutcome(s, c) })
	if len(later) == 0 {
		return false
	}
	return e.Library.SQL() || slices.ContainsFunc(later, e.aboutError) || slices.ContainsFunc(stubs, e.mayFail)
}

func (e subject) mayFail(stub *expectations.Expectation) bool {
	return slices.ContainsFunc(stub.Returns, func(answer ast.Expr) bool { return checks.IsError(e.pass.TypesInfo.TypeOf(answer)) })
}

// phase returns the stubs and checks that belong with the expectation.
// A long test stubs, acts and checks several times over, in one function.
func (e subject) phase(s *scene.Scene) ([]*expectations.Expectation, []*checks.Check) {
	var fn ast.Node
	for outer := range e.At.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		fn = outer.Node()
		break
	}
	here := func(node ast.Node) bool { return fn != nil && fn.Pos() <= node.Pos() && node.End() <= fn.End() }
	first, end := token.NoPos, token.NoPos
	for _, c := range s.Checks {
		if node := c.At.Node(); here(node) && node.Pos() > e.Chain.End() && c.Form != checks.Helper {
			first = min(cmp.Or(first, node.Pos()), node.Pos())
		}
	}
	for _, other := range s.Expectations {
		if node := other.At.Node(); first.IsValid() && here(node) && node.Pos() > first && !other.Afterwards {
			end = min(cmp.Or(end, node.Pos()), node.Pos())
		}
	}
	beyond := func(node ast.Node) bool { return here(node) && end.IsValid() && node.Pos() >= end }
	stubs := slices.DeleteFunc(slices.Clone(s.Expectations), func(other *expectations.Expectation) bool { return beyond(other.At.Node()) })
	later := slices.DeleteFunc(slices.Clone(s.Checks), func(c *checks.Check) bool {
		return beyond(c.At.Node()) || here(c.At.Node()) && c.At.Node().Pos() < e.Chain.Pos() && !inLiteral(c.At, fn)
	})
	return stubs, later
}

// inLiteral reports whether a node of a function lies in a literal, which may run later.
func inLiteral(at inspector.Cursor, fn ast.Node) bool {
	for outer := range at.Enclosing((*ast.FuncLit)(nil)) {
		return outer.Node() != fn
	}
	return false
}
