package assertions

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/prose"
)

// serving names the calls that are meant to outlive the test's interest in them.
var serving = vocabulary(`serve\w*`, `listen\w*`, `accept`, `run`, `start`)

func (s *source) abandonedGoroutines() {
	for stmt, at := range nodes[*ast.GoStmt](s.root) {
		t, code := s.Inventory.TestAt(stmt.Pos()), ast.Node(stmt)
		if lit, ok := s.checks.Only(s.checks.Variable(stmt.Call.Fun)).(*ast.FuncLit); ok && len(stmt.Call.Args) == 0 {
			code = lit
		}
		if t == nil || t.Body.Block == nil || len(t.CleanUp) > 0 || !s.asserts(code) || !s.isBody(function(at).Node(), t) || !s.live(stmt) || s.serves(code) {
			continue
		}
		if !s.joined(at, joinIn{t.Body.Block, s.isolated(code)}) {
			s.report(stmt.Call.Fun, "the test never waits for this goroutine, so it may pass before the checks in it have run",
				"wait for the goroutine with a sync.WaitGroup or a channel")
		}
	}
}

// A joinIn asks where a test may wait for a goroutine.
type joinIn struct {
	body     *ast.BlockStmt
	isolated bool
}

// joined reports whether the test may wait after a go statement.
func (s *source) joined(stmt inspector.Cursor, in joinIn) bool {
	joins := func(later ast.Node) bool { return s.mayJoin(later, in.isolated) }
	last := s.lastJoins.Get(in, func(joinIn) token.Pos {
		if contains(in.body, func(n ast.Node) bool { return runsLast(n) && joins(n) }) {
			return in.body.End()
		}
		for _, top := range slices.Backward(in.body.List) {
			if joins(top) {
				return top.Pos()
			}
		}
		return token.NoPos
	})
	top := stmt
	for top.Parent().Node() != in.body && top.Parent().Node() != nil {
		top = top.Parent()
	}
	return last >= top.Node().End() || slices.ContainsFunc(afterwards(stmt, top), joins)
}

// runsLast reports whether a node is deferred, or registers a clean-up.
func runsLast(n ast.Node) bool {
	_, deferred := n.(*ast.DeferStmt)
	call, _ := n.(*ast.CallExpr)
	return deferred || call != nil && registersCleanUp(call)
}

// isBody reports whether a function is a test or one of its subtests, and so no callback.
func (s *source) isBody(fn ast.Node, t *inventory.Test) bool {
	return s.bodies.Get(t, func(t *inventory.Test) map[ast.Node]bool {
		bodies := map[ast.Node]bool{t.Body.Node: true}
		for rest := slices.Clone(t.Subtests); len(rest) > 0; rest = append(rest[1:], rest[0].Subtests...) {
			bodies[rest[0].Body.Node] = true
		}
		return bodies
	})[fn]
}

func (s *source) serves(stmt ast.Node) bool {
	return contains(stmt, func(loop *ast.ForStmt) bool { return loop.Post == nil }) || contains(stmt, func(call *ast.CallExpr) bool {
		_, callee := s.callee(call)
		return callee != nil && serving.matches(prose.Spaced(callee.Name()))
	})
}

// isolated reports whether a goroutine shares nothing but the test and plain values, so that no call can wait for it.
func (s *source) isolated(stmt ast.Node) bool {
	return !contains(stmt, func(id *ast.Ident) bool {
		switch obj := s.info.Uses[id].(type) {
		case *types.Var:
			outer := obj.Pos() < stmt.Pos() || obj.Pos() > stmt.End()
			return outer && !obj.IsField() && !plain(obj.Type()) && !checks.IsHandle(obj.Type())
		case *types.Func:
			return s.inTestFiles(obj) || slices.Contains([]string{"net", "net/http", "os"}, packageOf(obj))
		}
		return false
	})
}

// afterwards returns the parts of a tree that may run after a statement in it:
// the later ones, those of the loops around it, and all that is deferred.
func afterwards(stmt, body inspector.Cursor) (later []ast.Node) {
	from := stmt.Node().End()
	for loop := range stmt.Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)) {
		if body.Contains(loop) {
			from = loop.Node().Pos() + 1
		}
	}
	ast.Inspect(body.Node(), func(n ast.Node) bool {
		if n == nil || n == stmt.Node() {
			return false
		}
		if runsLast(n) || n.Pos() >= from && !within(stmt.Node(), n) {
			later = append(later, n)
			return false
		}
		return true
	})
	return later
}

var cleanUp = vocabulary(`cleanup`)

func registersCleanUp(call *ast.CallExpr) bool {
	return cleanUp.matches(prose.Spaced(types.ExprString(call.Fun)))
}

// waiting names the calls that let time pass.
var waiting = vocabulary(`sleep`, `wait\w*`, `eventually`, `consistently`, `never`, `gosched`, `poll\w*`, `retry`, `until`)

// mayJoin reports whether a statement might wait for a goroutine.
func (s *source) mayJoin(tree ast.Node, isolated bool) bool {
	return s.waits(tree) || contains(tree, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SendStmt:
			return true
		case *ast.CallExpr:
			_, callee := s.callee(n)
			if !s.info.Types[n.Fun].IsValue() || s.checking(n, callee) {
				return false
			}
			return !isolated || callee == nil || callee.Pkg() == s.Pkg && !s.underTest(callee) || waiting.matches(prose.Spaced(callee.Name()))
		}
		return false
	})
}
