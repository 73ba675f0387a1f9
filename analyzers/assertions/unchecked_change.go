package assertions

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/inventory"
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
		if !s.underTest(method) || tearDown.matches(prose.Spaced(method.Name())) {
			continue
		}
		fn, t := function(at).Node(), s.testAround(call)
		if t == nil || !isBody(fn, t) || reported[change{subject, fn}] || !s.asserts(fn) || s.observable(t, at, subject) {
			continue
		}
		if s.mutates(method) && !s.speaksOf(at, crashIntent) {
			reported[change{subject, fn}] = true
			s.report(call, fmt.Sprintf("%s changes %s, and no later check looks at it", show(call.Fun), show(receiver)),
				fmt.Sprintf("check the state of %s after this call, or drop the call", show(receiver)))
		}
	}
}

func (s *source) mutates(method types.Object) bool {
	summary := s.ResultOf[mutatorFacts].(*facts.Index[mutators]).Package(s.Inventory.Path)
	if summary == nil && method.Pkg() == s.Pkg { // The standard library has no summaries.
		summary = findMutators(s.Pass.Pass)
	}
	return summary != nil && slices.Contains(summary.Names, facts.LocalName(method))
}

// observable reports whether anything could notice what a call did to its subject.
func (s *source) observable(t *inventory.Test, call inspector.Cursor, subject *types.Var) bool {
	block := call.Parent().Parent()
	related := s.related(block, subject)
	if s.watched(t, block, related) {
		return true
	}
	later := afterwards(call.Parent(), block)
	outlives := subject.IsField() || slices.ContainsFunc(slices.Collect(maps.Keys(related)), func(v *types.Var) bool {
		return v.Pos() < block.Node().Pos() && !s.isTableRow(v)
	})
	if outlives && (block.Node() != t.Body.Block || t.Framework == inventory.Testing) {
		return true
	}
	// What set-up made, or a hook or helper that the test installed, may be tied to anything.
	if outlives || s.installsHooks(block.Node()) || s.keepsTest(block) {
		return slices.ContainsFunc(later, s.mayCheck)
	}
	return s.checkedLater(later, related)
}

// watched reports whether a goroutine, a mock, a callback or a clean-up may check, whatever the order of the statements.
func (s *source) watched(t *inventory.Test, block inspector.Cursor, related map[*types.Var]bool) bool {
	if contains(t.Node, func(*ast.GoStmt) bool { return true }) || len(s.mocks.Within(t.Node)) > 0 {
		return true
	}
	if slices.ContainsFunc(t.CleanUp, func(hook inventory.Func) bool { return hook.Block == nil || s.mayCheck(hook.Block) }) ||
		slices.ContainsFunc(t.SetUp, func(hook inventory.Func) bool { return hook.Block == nil || len(s.mocks.Within(hook.Block)) > 0 }) {
		return true
	}
	for stmt := range block.Children() {
		_, deferred := stmt.Node().(*ast.DeferStmt)
		callback := contains(stmt.Node(), func(lit *ast.FuncLit) bool { return len(s.checks.In(lit)) > 0 })
		if deferred && len(s.checks.In(stmt.Node())) > 0 || s.uses(stmt.Node(), related) && (callback || s.keepsTest(stmt)) {
			return true
		}
	}
	return false
}

// installsHooks reports whether a block has a closure, or sets a package's variable.
func (s *source) installsHooks(block ast.Node) bool {
	return contains(block, func(*ast.FuncLit) bool { return true }) || contains(block, func(assign *ast.AssignStmt) bool {
		v := s.named(assign.Lhs[0])
		return v != nil && v.Kind() == types.PackageVar
	})
}

func (s *source) mayCheck(tree ast.Node) bool {
	return len(s.checks.In(tree)) > 0 || s.waits(tree) || s.callsTestCode(tree)
}

func (s *source) uses(tree ast.Node, vars map[*types.Var]bool) bool {
	return contains(tree, func(id *ast.Ident) bool { return vars[s.checks.Variable(id)] })
}

// checkedLater follows what some variables hold through the statements after a change, up to a check.
func (s *source) checkedLater(later []ast.Node, tied map[*types.Var]bool) bool {
	for _, stmt := range later {
		if !s.uses(stmt, tied) && !s.reachesOut(stmt) {
			continue
		}
		if s.mayCheck(stmt) {
			return true
		}
		for id := range nodes[*ast.Ident](s.cursor(stmt)) {
			if v := s.checks.Variable(id); v != nil && !checks.IsHandle(v.Type()) {
				tied[v] = true
			}
		}
	}
	return false
}

// reachesOut reports whether a statement could see a subject that is shared with its package, or has written a file.
func (s *source) reachesOut(stmt ast.Node) bool {
	return contains(stmt, func(id *ast.Ident) bool {
		switch obj := s.info.Uses[id].(type) {
		case *types.Func, *types.Var:
			return obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope() && (obj.Pkg() == s.Pkg || s.underTest(obj) || packageOf(obj) == "os")
		}
		return false
	})
}

// callsTestCode reports whether a statement calls a helper or closure, which may check without being given the test.
func (s *source) callsTestCode(stmt ast.Node) bool {
	return contains(stmt, func(call *ast.CallExpr) bool {
		_, callee := s.callee(call)
		return s.inTestFiles(callee)
	})
}

// related returns a subject and the variables that may share memory with it, because they meet in some statement.
func (s *source) related(body inspector.Cursor, subject *types.Var) map[*types.Var]bool {
	related := map[*types.Var]bool{subject: true}
	for grown := true; grown; {
		grown = false
		for stmt := range body.Children() {
			var met []*types.Var
			for id := range nodes[*ast.Ident](stmt) {
				v := s.checks.Variable(id)
				if v != nil && !v.IsField() && !checks.IsHandle(v.Type()) && !checks.IsError(v.Type()) && (v == subject || !plain(v.Type()) || s.checks.Only(v) == nil) {
					met = append(met, v)
				}
			}
			if slices.ContainsFunc(met, func(v *types.Var) bool { return related[v] }) {
				for _, v := range met {
					grown, related[v] = grown || !related[v], true
				}
			}
		}
	}
	return related
}

// keepsTest reports whether a statement gives the test to something other than a check, which may keep it.
func (s *source) keepsTest(stmt inspector.Cursor) bool {
	for id, at := range nodes[*ast.Ident](stmt) {
		if v := s.checks.Variable(id); v != nil && checks.IsHandle(v.Type()) && role(at) != edge.SelectorExpr_X && !discarded(at.Parent()) {
			return true
		}
	}
	return false
}
