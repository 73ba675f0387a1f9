package failing

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/inventory"
)

// conduct is what some code does with the values that can hold a test.
type conduct struct {
	fails bool          // it fails the test through one, or lets one go where it cannot be followed
	next  []*types.Func // the functions that it hands one to, or gets one from
}

// A scanner follows a test by types alone: whatever can hold a test is taken to.
type scanner struct {
	info    *types.Info
	holders map[types.Type]bool
}

func newScanner(info *types.Info) *scanner {
	return &scanner{info: info, holders: map[types.Type]bool{}}
}

// holds reports whether a test can be reached from a value through typed fields and elements.
func (s *scanner) holds(t types.Type) bool {
	if _, basic := t.(*types.Basic); basic || t == nil {
		return false
	}
	found, known := s.holders[t]
	if !known {
		seen := map[types.Type]bool{}
		if found = s.search(t, seen); !found {
			for t := range seen { // Only a search that is complete says anything about its parts.
				s.holders[t] = false
			}
		}
		s.holders[t] = found
	}
	return found
}

func (s *scanner) search(t types.Type, seen map[types.Type]bool) bool {
	if found, known := s.holders[t]; known || seen[t] {
		return found
	}
	seen[t] = true
	if checks.IsHandle(t) {
		return true
	}
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for field := range t.Fields() {
			if s.search(field.Type(), seen) {
				return true
			}
		}
	case interface{ Elem() types.Type }:
		return s.search(t.Elem(), seen)
	}
	return false
}

// involves reports whether a function takes or returns a holder, or a function that does.
func (s *scanner) involves(t types.Type) bool { return s.involvesWithin(t, 2) }

func (s *scanner) involvesWithin(t types.Type, depth int) bool {
	sig, ok := t.Underlying().(*types.Signature)
	if !ok || depth == 0 {
		return false
	}
	vars := slices.AppendSeq(slices.Collect(sig.Params().Variables()), sig.Results().Variables())
	if sig.Recv() != nil {
		vars = append(vars, sig.Recv())
	}
	return slices.ContainsFunc(vars, func(v *types.Var) bool { return s.holds(v.Type()) || s.involvesWithin(v.Type(), depth-1) })
}

// scan reads all code in a node, its function literals included.
func (s *scanner) scan(within inspector.Cursor) (c conduct) {
	for at := range within.Preorder() {
		e, ok := at.Node().(ast.Expr)
		if !ok {
			continue
		}
		if id, ok := e.(*ast.Ident); ok {
			if fn, ok := s.info.Uses[id].(*types.Func); ok {
				s.reference(at, fn, &c)
			}
		}
		if tv := s.info.Types[e]; tv.IsValue() && (s.holds(tv.Type) && s.escapes(at, tv.Type) || s.runsUnknown(at, tv.Type)) {
			c.fails = true
		}
	}
	return c
}

// reference records a use of a function, called or not.
func (s *scanner) reference(at inspector.Cursor, fn *types.Func, c *conduct) {
	var receiver types.Type
	if kind, _ := at.ParentEdge(); kind == edge.SelectorExpr_Sel {
		at = at.Parent()
		if sel := s.info.Selections[at.Node().(*ast.SelectorExpr)]; sel != nil {
			receiver = sel.Recv()
		}
	}
	declared := fn.Signature().Recv()
	abstract := declared != nil && types.IsInterface(declared.Type())
	switch {
	case inventory.IsRunner(fn), abstract && checks.IsHandle(receiver):
		c.fails = c.fails || checks.FailsTest(fn.Name())
	case abstract:
		c.fails = c.fails || s.holds(receiver) && checks.FailsTest(fn.Name()) || s.givenHolder(at)
	case s.involves(fn.Type()) && (s.holds(receiver) || s.givenHolder(at) || s.returnsHolder(fn)):
		c.next = append(c.next, fn.Origin())
	}
}

// givenHolder reports whether a function is called with a holder, or might be later.
func (s *scanner) givenHolder(fun inspector.Cursor) bool {
	if kind, _ := fun.ParentEdge(); kind == edge.IndexExpr_X || kind == edge.IndexListExpr_X {
		fun = fun.Parent()
	}
	if kind, _ := fun.ParentEdge(); kind != edge.CallExpr_Fun {
		t := s.info.TypeOf(fun.Node().(ast.Expr))
		return t != nil && s.involves(t)
	}
	return slices.ContainsFunc(fun.Parent().Node().(*ast.CallExpr).Args, func(arg ast.Expr) bool {
		t := s.info.TypeOf(arg)
		_, tuple := t.(*types.Tuple)
		return tuple || s.holds(t) || s.involves(t)
	})
}

func (s *scanner) returnsHolder(fn *types.Func) bool {
	return s.involves(types.NewSignatureType(nil, nil, nil, nil, fn.Signature().Results(), false))
}

// escapes reports whether a holder is stored as a type that hides it, or given to an unknown function.
func (s *scanner) escapes(at inspector.Cursor, t types.Type) bool {
	to := checks.Destination(s.info, at)
	if to == nil {
		return false
	}
	if !s.holds(to) {
		// An interface of harmless methods, such as Logf, cannot fail the test.
		iface, ok := to.Underlying().(*types.Interface)
		return !ok || iface.NumMethods() == 0 || !checks.IsHandle(t)
	}
	if types.IsInterface(to) && !checks.IsHandle(t) {
		return true // Its methods are its own.
	}
	switch parent := at.Parent().Node().(type) {
	case *ast.CallExpr:
		return !s.info.Types[parent.Fun].IsType() && !s.known(parent.Fun)
	case *ast.AssignStmt:
		return slices.ContainsFunc(parent.Lhs, s.global)
	}
	return false
}

// runsUnknown reports whether a test function of unknown origin, such as a table's, is handed to a runner.
func (s *scanner) runsUnknown(at inspector.Cursor, t types.Type) bool {
	if kind, _ := at.ParentEdge(); kind != edge.CallExpr_Args || !s.involves(t) {
		return false
	}
	e := ast.Unparen(at.Node().(ast.Expr))
	if call, ok := e.(*ast.CallExpr); ok {
		e = call.Fun
	}
	return !s.known(e)
}

// known reports whether an expression spells out or names one function.
func (s *scanner) known(fun ast.Expr) bool {
	if _, ok := ast.Unparen(fun).(*ast.FuncLit); ok {
		return true
	}
	switch typeutil.Callee(s.info, &ast.CallExpr{Fun: fun}).(type) {
	case *types.Func, *types.Builtin:
		return true
	}
	return false
}

// global reports whether an expression names a package's variable, through which any function may get at a test.
func (s *scanner) global(e ast.Expr) bool {
	if sel, ok := e.(*ast.SelectorExpr); ok {
		e = sel.Sel
	}
	id, _ := e.(*ast.Ident)
	v, ok := s.info.Uses[id].(*types.Var)
	return ok && v.Kind() == types.PackageVar
}
