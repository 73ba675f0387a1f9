package assertions

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// nodes yields the nodes of one type in a tree, with their cursors.
func nodes[N ast.Node](root inspector.Cursor) iter.Seq2[N, inspector.Cursor] {
	return func(yield func(N, inspector.Cursor) bool) {
		var kind N
		for at := range root.Preorder(kind) {
			if !yield(at.Node().(N), at) {
				return
			}
		}
	}
}

// contains reports whether any node of one type in a tree meets a condition.
func contains[N ast.Node](tree ast.Node, meets func(N) bool) bool {
	for n := range ast.Preorder(tree) {
		if n, ok := n.(N); ok && meets(n) {
			return true
		}
	}
	return false
}

func within(inner, outer ast.Node) bool {
	return outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}

func role(at inspector.Cursor) edge.Kind {
	kind, _ := at.ParentEdge()
	return kind
}

// function returns the declaration or literal around a node, or else its file.
func function(at inspector.Cursor) inspector.Cursor {
	for outer := range at.Parent().Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil), (*ast.File)(nil)) {
		return outer
	}
	return at
}

// discarded reports whether an expression is a statement, or is assigned to blanks alone.
func discarded(at inspector.Cursor) bool {
	if assign, ok := at.Parent().Node().(*ast.AssignStmt); ok && role(at) == edge.AssignStmt_Rhs {
		return !slices.ContainsFunc(assign.Lhs, func(e ast.Expr) bool { return types.ExprString(e) != "_" })
	}
	return role(at) == edge.ExprStmt_X
}

func packageOf(obj types.Object) string {
	if obj == nil || obj.Pkg() == nil {
		return ""
	}
	return obj.Pkg().Path()
}

// funcLiteral is how types.ExprString writes one.
var funcLiteral = compile(`\(func\(.*? literal\)`)

// show returns an expression for a message.
func show(e ast.Expr) string {
	return shorten(funcLiteral.compiled().ReplaceAllString(types.ExprString(e), "func…"))
}

func (s *source) showType(t types.Type) string {
	return shorten(types.TypeString(types.Default(t), func(p *types.Package) string {
		if p == s.Pkg {
			return ""
		}
		return p.Name()
	}))
}

// shorten keeps a message to one line of a readable length.
func shorten(text string) string {
	const most = 60
	if text = strings.ReplaceAll(text, "\n", " "); utf8.RuneCountInString(text) > most {
		return string([]rune(text)[:most-1]) + "…"
	}
	return text
}

// named returns the variable or field that x or y.x names, or nil.
func (s *source) named(e ast.Expr) *types.Var {
	if sel, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		e = sel.Sel
	}
	return s.checks.Variable(e)
}

func (s *source) mentions(tree ast.Node, v *types.Var) bool {
	return v != nil && contains(tree, func(id *ast.Ident) bool { return s.info.Uses[id] == v })
}

// same reports whether two expressions are spelled alike, and their names mean the same.
func (s *source) same(a, b ast.Expr) bool {
	var sides [2][]ast.Node
	for i, e := range []ast.Expr{a, b} {
		sides[i] = slices.Collect(ast.Preorder(ast.Unparen(e)))
	}
	// ExprString leaves out the insides of literals, and the walk the operators.
	return slices.EqualFunc(sides[0], sides[1], func(x, y ast.Node) bool {
		ex, _ := x.(ast.Expr)
		ey, _ := y.(ast.Expr)
		idx, _ := x.(*ast.Ident)
		idy, _ := y.(*ast.Ident)
		return ex != nil && ey != nil && s.info.Uses[idx] == s.info.Uses[idy] && types.ExprString(ex) == types.ExprString(ey)
	})
}

// pure reports whether evaluating an expression twice in a row gives the same value, and does nothing else.
func (s *source) pure(e ast.Expr) bool {
	return !receives(e) && !contains(e, func(*ast.FuncLit) bool { return true }) &&
		!contains(e, func(call *ast.CallExpr) bool { return !s.inert(call) })
}

// inert reports whether a call is a conversion, or of len or the like.
func (s *source) inert(call *ast.CallExpr) bool {
	fun := s.info.Types[call.Fun]
	return fun.IsType() || fun.IsBuiltin() && slices.Contains([]string{"len", "cap", "min", "max"}, types.ExprString(call.Fun))
}

func receives(tree ast.Node) bool {
	return contains(tree, func(e *ast.UnaryExpr) bool { return e.Op == token.ARROW })
}

// unconverted strips conversions, as in string(data).
func (s *source) unconverted(e ast.Expr) ast.Expr {
	for {
		call, ok := ast.Unparen(e).(*ast.CallExpr)
		if !ok || !s.info.Types[call.Fun].IsType() {
			return ast.Unparen(e)
		}
		e = call.Args[0]
	}
}

// plain reports whether a type's values share no memory that could change.
func plain(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() != types.UnsafePointer
	case *types.Array:
		return plain(t.Elem())
	case *types.Struct:
		return !slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return !plain(f.Type()) })
	}
	return false
}

func isBasic(t types.Type, kinds types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kinds != 0
}
