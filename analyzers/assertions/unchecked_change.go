package assertions

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"testlint/analyzers/internal/checks"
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
			"Tear-down: `Close`, `Stop`, `Reset` and the like, deferred calls, and giving back what the subject handed out.",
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
	`cancel`, `r? ?unlock`, `done`, `end`, `finish`, `terminate`, `kill`, `quit`, `disconnect`, `restore`, `rollback`, `wait`, `disable`, `halt`, `unpin`)

func (s *source) uncheckedChanges() {
	type change struct {
		subject *types.Var
		in      ast.Node
	}
	reported := map[change]bool{}
	for call, at := range nodes[*ast.CallExpr](s.root) {
		receiver := checks.Receiver(s.info, call)
		subject := s.named(receiver)
		if subject == nil || !discarded(at) {
			continue
		}
		_, method := s.callee(call)
		if !s.underTest(method) || tearDown.matches(prose.Spaced(method.Name())) || s.givesBack(call, subject) {
			continue
		}
		fn, t := function(at).Node(), s.Inventory.TestAt(call.Pos())
		if t == nil || !s.isBody(fn, t) || reported[change{subject, fn}] || !s.mutates(method) {
			continue
		}
		if !s.observable(t, at, subject) && !s.speaksOf(at, crashIntent) {
			reported[change{subject, fn}] = true
			s.report(call, fmt.Sprintf("%s changes %s, and no later check looks at it", show(call.Fun), show(receiver)),
				fmt.Sprintf("check the state of %s after this call, or drop the call", show(receiver)))
		}
	}
}

// givesBack recognises pool.Put(conn), where pool handed conn out.
func (s *source) givesBack(call *ast.CallExpr, subject *types.Var) bool {
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		lender, _ := s.callee(s.checks.Origin(arg))
		return lender != nil && !plain(s.info.TypeOf(arg)) && s.named(checks.Receiver(s.info, lender)) == subject
	})
}
