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
	`cancel`, `r? ?unlock`, `done`, `end`, `finish`, `terminate`, `kill`, `quit`, `disconnect`, `restore`, `rollback`, `wait`, `disable`)

func (s *source) uncheckedChanges() {
	for call, at := range nodes[*ast.CallExpr](s.root) {
		subject := s.checks.Variable(checks.Receiver(s.info, call))
		if subject == nil || subject.Kind() != types.LocalVar || !discarded(at) {
			continue
		}
		_, method := s.callee(call)
		if !s.underTest(method) || subject.Pos() < at.Parent().Parent().Node().Pos() {
			continue // Only a subject of the call's own block is sure to end with it.
		}
		fn, t := function(at), s.testAround(call)
		if t == nil || !isBody(fn.Node(), t) {
			continue
		}
		if tearDown.MatchString(words(method.Name())) || !s.asserts(fn.Node()) || len(t.CleanUp) > 0 || s.observable(at, subject) {
			continue
		}
		summary := s.ResultOf[mutatorFacts].(*facts.Index[mutators]).Package(s.Inventory.Path)
		if summary == nil && method.Pkg() == s.Pkg { // The standard library has no summaries.
			summary = findMutators(s.Pass.Pass)
		}
		if summary != nil && slices.Contains(summary.Names, facts.LocalName(method)) && !s.speaksOf(at, crashIntent) {
			s.report(call, fmt.Sprintf("%s changes %s, and no later check looks at it", show(call.Fun), subject.Name()),
				fmt.Sprintf("check the state of %s after this call, or drop the call", subject.Name()))
		}
	}
}

// observable reports whether anything could notice what a call did to its subject.
func (s *source) observable(call inspector.Cursor, subject *types.Var) bool {
	block, body := call.Parent().Parent(), function(call)
	related := s.related(block, subject)
	for v := range related {
		if v.Pos() < block.Node().Pos() && !plain(v.Type()) && !s.isTableRow(v) {
			return true // It outlives the block.
		}
	}
	tied := func(tree ast.Node) bool {
		return contains(tree, func(id *ast.Ident) bool { return related[s.checks.Variable(id)] })
	}
	// A goroutine, a mock, a callback or a value that has the test may check while the call runs.
	if contains(body.Node(), func(*ast.GoStmt) bool { return true }) || len(s.mocks.Within(body.Node())) > 0 {
		return true
	}
	for stmt := range block.Children() {
		calledBack := contains(stmt.Node(), func(lit *ast.FuncLit) bool { return len(s.checks.In(lit)) > 0 })
		if _, deferred := stmt.Node().(*ast.DeferStmt); deferred && len(s.checks.In(stmt.Node())) > 0 || tied(stmt.Node()) && (calledBack || s.keepsTest(stmt)) {
			return true
		}
	}
	later := afterwards(call.Parent(), block)
	checked := slices.ContainsFunc(later, func(stmt ast.Node) bool { return len(s.checks.In(stmt)) > 0 || s.waits(stmt) })
	return slices.ContainsFunc(later, func(stmt ast.Node) bool {
		if s.tearsDown(stmt) {
			return false
		}
		// The subject may be shared with its package, or have written a file.
		return tied(stmt) || checked && contains(stmt, func(id *ast.Ident) bool {
			obj := s.info.Uses[id]
			_, callable := obj.(*types.Func)
			_, variable := obj.(*types.Var)
			global := (callable || variable) && obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope()
			return global && (obj.Pkg() == s.Pkg || s.underTest(obj) || packageOf(obj) == "os")
		})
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

func (s *source) tearsDown(stmt ast.Node) bool {
	var call ast.Expr
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		call = stmt.X
	case *ast.DeferStmt:
		call = stmt.Call
	}
	_, callee := s.callee(call)
	return callee != nil && tearDown.MatchString(words(callee.Name())) && len(s.checks.In(stmt)) == 0
}
