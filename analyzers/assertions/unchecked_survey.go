package assertions

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/inventory"
)

// A survey is what one block does with its variables, read once for all the changes in it.
type survey struct {
	groups map[*types.Var]*group
	hooks  bool // a hook or helper that it installs may be tied to anything
	defers bool // it defers a check

	// A change before one of these positions may be seen, whatever its subject.
	mayCheckUntil, reachesOutUntil token.Pos
}

// A group is some variables that may share memory, because they meet in statements.
type group struct {
	members      []*types.Var
	outlives     bool      // one is from outside the block
	watched      bool      // a callback checks one, or it meets something that keeps the test
	checkedUntil token.Pos // the last statement from which one may flow to a check
}

// observable reports whether anything could notice what a call did to its subject, or the function has no check at all.
func (s *source) observable(t *inventory.Test, call inspector.Cursor, subject *types.Var) bool {
	if !s.asserting.Get(function(call).Node(), s.asserts) || s.watched.Get(t, s.watchedThroughout) {
		return true
	}
	block, pos := call.Parent().Parent(), call.Node().End()
	in := s.surveys.Get(block, s.survey)
	g := in.groups[subject]
	if g == nil || in.defers || g.watched {
		return true
	}
	outlives := subject.IsField() || g.outlives
	if outlives && (block.Node() != t.Body.Block || t.Framework == inventory.Testing) {
		return true
	}
	if outlives || in.hooks { // What set-up made may be tied to anything, too.
		return in.mayCheckUntil > pos
	}
	return max(g.checkedUntil, in.reachesOutUntil) > pos
}

// watchedThroughout reports whether a goroutine, a mock or a clean-up may check, whatever the order of the statements.
func (s *source) watchedThroughout(t *inventory.Test) bool {
	return contains(t.Node, func(*ast.GoStmt) bool { return true }) || len(s.mocks.Within(t.Node)) > 0 ||
		slices.ContainsFunc(t.CleanUp, func(hook inventory.Func) bool { return hook.Block == nil || s.mayCheck(hook.Block) }) ||
		slices.ContainsFunc(t.SetUp, func(hook inventory.Func) bool { return hook.Block == nil || len(s.mocks.Within(hook.Block)) > 0 })
}

func (s *source) survey(block inspector.Cursor) *survey {
	in := &survey{groups: map[*types.Var]*group{}, hooks: s.installsHooks(block.Node()) || s.keepsTest(block)}
	for stmt := range block.Children() {
		vars := s.variables(stmt)
		for _, v := range vars {
			if in.groups[v] == nil {
				in.groups[v] = &group{members: []*types.Var{v}}
			}
		}
		vars = slices.DeleteFunc(vars, func(v *types.Var) bool { return !s.sharesMemory(v) })
		for _, v := range vars {
			in.join(vars[0], v)
		}
	}
	for v, g := range in.groups {
		g.outlives = g.outlives || v.Pos() < block.Node().Pos() && !s.isTableRow(v)
	}
	s.followBack(in, block)
	return in
}

func (s *source) variables(stmt inspector.Cursor) (vars []*types.Var) {
	for id := range nodes[*ast.Ident](stmt) {
		if v := s.checks.Variable(id); v != nil && !checks.IsHandle(v.Type()) {
			vars = append(vars, v)
		}
	}
	return vars
}

func (s *source) sharesMemory(v *types.Var) bool {
	return !v.IsField() && !checks.IsError(v.Type()) && (!plain(v.Type()) || s.checks.Only(v) == nil || structOf(v.Type()) != nil)
}

func (in *survey) join(a, b *types.Var) {
	large, small := in.groups[a], in.groups[b]
	if large == small {
		return
	}
	if len(large.members) < len(small.members) {
		large, small = small, large
	}
	large.members = append(large.members, small.members...)
	for _, v := range small.members {
		in.groups[v] = large
	}
}

// followBack goes from a block's last statement to its first, and notes what may flow to a check.
func (s *source) followBack(in *survey, block inspector.Cursor) {
	live := map[*types.Var]bool{}
	late := func(stmt inspector.Cursor) bool {
		_, deferred := stmt.Node().(*ast.DeferStmt)
		return deferred || contains(stmt.Node(), registersCleanUp)
	}
	statements := slices.Collect(block.Children())
	deferred := slices.DeleteFunc(slices.Clone(statements), func(stmt inspector.Cursor) bool { return !late(stmt) })
	for _, stmt := range slices.Backward(slices.Concat(statements, deferred)) {
		node, vars := stmt.Node(), s.variables(stmt)
		runs := node.Pos()
		if late(stmt) {
			runs, in.defers = block.Node().End()+1, in.defers || len(s.checks.In(node)) > 0 && !contains(node, registersCleanUp)
		}
		if contains(node, func(lit *ast.FuncLit) bool { return len(s.checks.In(lit)) > 0 }) || s.keepsTest(stmt) {
			for _, v := range vars {
				in.groups[v].watched = true
			}
		}
		if s.mayCheck(node) {
			in.mayCheckUntil = max(in.mayCheckUntil, runs)
		} else if !slices.ContainsFunc(vars, func(v *types.Var) bool { return live[v] }) {
			continue
		}
		if s.reachesOut(node) {
			in.reachesOutUntil = max(in.reachesOutUntil, runs)
		}
		for _, v := range vars {
			live[v], in.groups[v].checkedUntil = true, max(in.groups[v].checkedUntil, runs)
		}
	}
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

// keepsTest reports whether a statement gives the test to something other than a check, which may keep it.
func (s *source) keepsTest(stmt inspector.Cursor) bool {
	for id, at := range nodes[*ast.Ident](stmt) {
		if v := s.checks.Variable(id); v != nil && checks.IsHandle(v.Type()) && role(at) != edge.SelectorExpr_X && !discarded(at.Parent()) {
			return true
		}
	}
	return false
}
