package mocks

import (
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/internal/prose"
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
		"Tests and table rows that expect an error, or an HTTP status of 400 or more.",
		"Stubs whose result the test goes on to check. `NoError` alone checks nothing.",
		"`Maybe()`, stubs in set-up that several tests share, and stubs of HTTP, logging and metrics: they permit a call.",
		"Questions that return only an error, such as `Validate`, and housekeeping, such as `Close`, unless the test is named after it.",
		"testify stubs in a test that waits for a goroutine, where the call may come at any time.",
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
		if len(scenes) != 1 || !e.demandsCall(scenes[0]) || e.showsInOutcome(scenes[0]) || e.verified(scenes[0]) {
			return
		}
		name, place := e.birth(scenes[0])
		help := fmt.Sprintf("call %s.AssertExpectations(t); if the call need not come, delete the stub or add Maybe()", name)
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

// Tests stub some methods only to let the code get past them.
var (
	// A method that returns just an error may still be a question: Validate, SatisfiesPolicy, EligibleFor.
	asks = regexp.MustCompile(`^(can|should|err|read|recv|receive|next|load|query|select|scan|decode|unmarshal|resolve|\w+[^su]s|\w{3,}[ai]ble) |` +
		`\b(check|validate|verify|authorize|authenticate|auth) `)
	observers    = regexp.MustCompile(`(?i)logger|metric|tracer|span|statsd|telemetry`)
	housekeeping = regexp.MustCompile(`^(init|initialize|open|connect|start|stop|wait|done|close|shutdown|release|r?lock|r?unlock|reset)$`)
)

// isCommand reports whether a testify stub stands for an action, and gives the code nothing to go on.
func (e subject) isCommand() bool {
	words := prose.Words(e.Method)
	if e.Signature == nil || len(words) == 0 || len(e.Actions) > 0 || e.namesQuery() || e.logLevel() != "" {
		return false
	}
	if !slices.Contains(writeVerbs, words[0]) && asks.MatchString(strings.Join(words, " ")+" ") {
		return false
	}
	if observers.MatchString(e.mockName()) {
		return false
	}
	for result := range e.Signature.Results().Variables() {
		if typeName(result.Type()) == "net/http.Response" {
			return false
		}
	}
	if e.returnsData() && !slices.Contains(writeVerbs, words[0]) {
		return false
	}
	return !slices.ContainsFunc(e.Returns, func(answer ast.Expr) bool {
		tv := e.pass.TypesInfo.Types[answer]
		return !checks.IsError(tv.Type) && (tv.Value != nil || !e.isZero(answer))
	})
}

// demandsCall reports whether a reader would take the stub for a demand, and not for a permission.
func (e subject) demandsCall(s *scene.Scene) bool {
	if e.Library.SQL() {
		return e.isSQLCommand(s)
	}
	if verb := prose.Words(e.Method)[0]; housekeeping.MatchString(verb) {
		return slices.ContainsFunc(s.TitleWords(), func(word string) bool { return strings.HasPrefix(word, verb) }) && !e.waits(s)
	}
	return !e.waits(s)
}

var writes = regexp.MustCompile(`(?i)^\W*(insert|update|delete|merge|upsert|replace)\b`)

// isSQLCommand reports whether the code under test must change something to meet the expectation.
func (e subject) isSQLCommand(s *scene.Scene) bool {
	switch e.Method {
	case "Prepare": // What runs the statement stands for it.
		return false
	case "Query":
		texts := e.texts(s, e.Statement)
		return len(texts) > 0 && !slices.ContainsFunc(texts, func(text string) bool { return !writes.MatchString(text) })
	case "Begin", "BeginTx", "Commit", "Rollback", "Close": // The test may make these calls itself.
		verb := strings.TrimSuffix(e.Method, "Tx")
		for _, name := range e.callees(s) {
			method := strings.TrimPrefix(name[strings.LastIndex(name, ".")+1:], "Must")
			if strings.HasPrefix(method, verb) && !strings.HasPrefix(name, e.pass.Inventory.Path+".") {
				return false
			}
		}
	}
	return true
}
