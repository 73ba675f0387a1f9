package scene

import (
	"go/ast"
	"go/types"
	"iter"
	"slices"
	"sort"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/inventory"
)

// A part is a piece of a test that runs apart from its siblings.
type part int

const (
	row     part = iota + 1 // a struct among the elements of a slice or map literal
	subtest                 // a statement f("title", func…), the shape that t.Run shares with the BDD libraries
)

func (x *Index) classify(at inspector.Cursor) part {
	if statement, ok := at.Node().(*ast.ExprStmt); ok && x.startsSubtest(statement.X) {
		return subtest
	}
	if at.ParentEdgeKind() == edge.CompositeLit_Elts && x.structOf(at.Parent()) == nil && x.structOf(rowLiteral(at)) != nil {
		return row
	}
	return 0
}

// focus returns the innermost row or subtest around a node of a test.
func (x *Index) focus(test *inventory.Test, at inspector.Cursor) inspector.Cursor {
	for outer := range at.Enclosing() {
		if node := outer.Node(); node == test.Node || node == test.Body.Node {
			break
		}
		// Around a spec's set-up lie containers, which look like subtests.
		if kind := x.parts[outer.Node()]; kind == row || kind == subtest && (test.Framework != inventory.Ginkgo || x.cursors[test.Node].Contains(outer)) {
			return outer
		}
	}
	return inspector.Cursor{}
}

func (x *Index) subtestAround(at inspector.Cursor) inspector.Cursor {
	if at.Valid() {
		for outer := range at.Enclosing((*ast.ExprStmt)(nil)) {
			if x.parts[outer.Node()] == subtest {
				return outer
			}
		}
	}
	return inspector.Cursor{}
}

// isSibling reports whether a node is another row of the focus's table, or a subtest beside it.
func (s *Scene) isSibling(at inspector.Cursor) bool {
	if !s.focus.Valid() {
		return false
	}
	switch s.index.parts[at.Node()] {
	case row:
		return !at.Contains(s.focus) && at.Parent().Contains(s.focus)
	case subtest:
		return s.subtest.Valid() && !at.Contains(s.focus) && !s.subtest.Contains(at) && declaration(at).Contains(s.focus)
	}
	return false
}

// withoutSiblings returns the children of a table or block around the focus, but no other row
// or subtest. Asking isSibling of each would make every row pay for the whole table.
func (s *Scene) withoutSiblings(parent inspector.Cursor) (children []inspector.Cursor, ok bool) {
	others, ok := s.index.besideParts[parent.Node()]
	if !ok || !s.focus.Valid() {
		return nil, false
	}
	for own := range s.focus.Enclosing() {
		if own.Parent() == parent && s.index.parts[own.Node()] != 0 {
			i := sort.Search(len(others), func(i int) bool { return others[i].Node().Pos() > own.Node().Pos() })
			return slices.Concat(others[:i], []inspector.Cursor{own}, others[i:]), true
		}
	}
	return nil, false
}

func declaration(at inspector.Cursor) inspector.Cursor {
	for at.ParentEdgeKind() != edge.File_Decls {
		at = at.Parent()
	}
	return at
}

func (x *Index) startsSubtest(e ast.Expr) bool {
	call, ok := e.(*ast.CallExpr)
	if !ok || len(call.Args) < 2 || !IsString(x.info.TypeOf(call.Args[0])) {
		return false
	}
	body, ok := call.Args[len(call.Args)-1].(*ast.FuncLit)
	if !ok || body.Type.Results != nil {
		return false
	}
	if name, ok := call.Fun.(*ast.Ident); ok && name.Name == "By" { // a step of a Ginkgo spec
		return false
	}
	params := body.Type.Params.List
	return len(params) == 0 || checks.IsHandle(x.info.TypeOf(params[0].Type))
}

// IsString reports whether a type is a kind of string.
func IsString(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsString != 0
}

// rowLiteral looks through a row's key and its ampersand.
func rowLiteral(at inspector.Cursor) inspector.Cursor {
	if _, ok := at.Node().(*ast.KeyValueExpr); ok {
		at = at.ChildAt(edge.KeyValueExpr_Value, -1)
	}
	if _, ok := at.Node().(*ast.UnaryExpr); ok {
		at = at.ChildAt(edge.UnaryExpr_X, -1)
	}
	return at
}

func (x *Index) structOf(literal inspector.Cursor) *types.Struct {
	node, ok := literal.Node().(*ast.CompositeLit)
	if !ok {
		return nil
	}
	t := x.info.TypeOf(node).Underlying()
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem().Underlying()
	}
	s, _ := t.(*types.Struct)
	return s
}

// fields yields what a struct literal sets, with keys or without.
func (x *Index) fields(literal inspector.Cursor) iter.Seq2[*types.Var, inspector.Cursor] {
	return func(yield func(*types.Var, inspector.Cursor) bool) {
		s := x.structOf(literal)
		if s == nil {
			return
		}
		for i, element := range literal.Node().(*ast.CompositeLit).Elts {
			field, value := s.Field(i), literal.ChildAt(edge.CompositeLit_Elts, i)
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				field, value = x.checks.Variable(pair.Key), value.ChildAt(edge.KeyValueExpr_Value, -1)
			}
			if !yield(field.Origin(), value) {
				return
			}
		}
	}
}

// Row returns the fields that the scene's table row sets, those of nested structs too.
// It reports false if the scene is not that of a row.
func (s *Scene) Row() (map[*types.Var]ast.Expr, bool) {
	if !s.focus.Valid() || s.index.parts[s.focus.Node()] != row {
		return nil, false
	}
	values := map[*types.Var]ast.Expr{}
	var add func(inspector.Cursor)
	add = func(literal inspector.Cursor) {
		for field, value := range s.index.fields(literal) {
			values[field] = value.Node().(ast.Expr)
			add(value)
		}
	}
	add(rowLiteral(s.focus))
	return values, true
}

// InFocus reports whether a node is written in the scene's own row or subtest.
func (s *Scene) InFocus(at inspector.Cursor) bool { return s.focus.Valid() && s.focus.Contains(at) }
