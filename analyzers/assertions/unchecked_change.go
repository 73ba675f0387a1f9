package assertions

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/prose"
	"testlint/analyzers/internal/rule"
)

func uncheckedChange() *rule.Rule {
	return &rule.Rule{
		ID: "unchecked-change", Family: rule.Assertions, Preset: rule.Strict, Severity: rule.Warning,
		Summary: "A change of state that no later check observes.",
		Why: `The test calls a method that stores into its receiver, and then looks neither at the receiver nor at a result.
The method could do anything, or nothing, and the test would pass. Check the new state, or drop the call.`,
		LeavesAlone: []string{
			"Tear-down: `Close`, `Stop`, `Reset` and the like, and deferred calls.",
			"A subject that a later, deferred or mock check could see through another variable or a callback.",
			"Tests that [`no-assertion`](no-assertion.md) reports, or leaves alone for their stated intent.",
		},
		Example: exampleOf(`package shop

// A Cart adds up prices.
type Cart struct{ Total int }

// Add puts an item in the cart.
func (c *Cart) Add(price int) { c.Total += price }`, `
func TestAdd(t *testing.T) {
	var cart shop.Cart
	cart.Add(150)
	assert.Equal(t, 150, cart.Total)
	cart.Add(300)
}`, `
func TestAdd(t *testing.T) {
	var cart shop.Cart
	cart.Add(150)
	assert.Equal(t, 150, cart.Total)
	cart.Add(300)
	assert.Equal(t, 450, cart.Total)
}`),
		Requires: requires(mutatorFacts),
		Run:      run((*source).uncheckedChanges),
	}
}

var tearDown = vocabulary(`close\w*`, `stop\w*`, `reset`, `shut ?down`, `clean ?up`, `tear ?down`, `destroy`, `dispose`, `release`, `free`,
	`cancel`, `r? ?unlock`, `done`, `end`, `finish`, `terminate`, `kill`, `quit`, `disconnect`, `restore`, `rollback`, `wait`)

func (s *source) uncheckedChanges() {
	for call, at := range nodes[*ast.CallExpr](s.root) {
		subject := s.checks.Variable(checks.Receiver(s.info, call))
		if subject == nil || subject.Kind() != types.LocalVar || !discarded(at) {
			continue
		}
		_, method := s.callee(call)
		fn, t := function(at), s.testAround(call)
		if !s.underTest(method) || t == nil || !isBody(fn.Node(), t) || at.Parent().Parent().Parent() != fn || subject.Pos() < fn.Node().Pos() {
			continue
		}
		if tearDown.MatchString(prose.Spaced(method.Name())) || !s.asserts(fn.Node()) || len(t.CleanUp) > 0 || s.observable(at, subject) {
			continue
		}
		summary := s.ResultOf[mutatorFacts].(*facts.Index[mutators]).Package(s.Inventory.Path)
		if summary != nil && slices.Contains(summary.Names, facts.LocalName(method)) && !s.speaksOf(at, crashIntent) {
			s.report(call, fmt.Sprintf("%s changes %s, and no later check looks at it", show(call.Fun), subject.Name()),
				fmt.Sprintf("check the state of %s after this call, or drop the call", subject.Name()))
		}
	}
}

// observable reports whether anything could notice what a call did to its subject.
func (s *source) observable(call inspector.Cursor, subject *types.Var) bool {
	fn := function(call)
	if len(s.mocks.Within(fn.Node())) > 0 || contains(fn.Node(), func(*ast.GoStmt) bool { return true }) {
		return true
	}
	// A callback, or a value that has the test, may check while the call runs.
	for lit := range nodes[*ast.FuncLit](fn) {
		if lit != fn.Node() && (len(s.checks.In(lit)) > 0 || s.mentions(lit, subject)) {
			return true
		}
	}
	for _, c := range s.checks.In(fn.Node()) {
		if c.Form == checks.Helper && !discarded(c.At) {
			return true
		}
	}
	for _, later := range afterwards(call.Parent(), call.Parent().Parent()) {
		for id, at := range nodes[*ast.Ident](s.cursor(later)) {
			if s.leadsBack(id, at, subject, call.Node()) {
				return true
			}
		}
	}
	return false
}

// leadsBack reports whether a name that is used after a call could give sight of the call's subject.
func (s *source) leadsBack(id *ast.Ident, at inspector.Cursor, subject *types.Var, call ast.Node) bool {
	switch obj := s.info.Uses[id].(type) {
	case *types.Var:
		if obj == subject {
			_, method := s.callee(asExpr(at.Parent().Parent().Node()))
			return role(at) != edge.SelectorExpr_X || method == nil || !tearDown.MatchString(prose.Spaced(method.Name())) || s.checks.Around(at) != nil
		}
		return !obj.IsField() && obj.Pos() < call.Pos() && !checks.IsHandle(obj.Type()) && (!plain(obj.Type()) || s.checks.Only(obj) == nil)
	case *types.Func:
		// The subject may be shared with the package, or have written a file.
		return obj.Signature().Recv() == nil && (s.underTest(obj) || s.inTestFiles(obj) || packageOf(obj) == "os")
	}
	return false
}
