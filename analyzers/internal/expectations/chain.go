package expectations

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// A chain reads the calls that refine an expectation, such as .Return(x).Times(2).
type chain struct {
	*reader
	e    *Expectation
	link func(*reader, *Expectation, site) (more bool)
	seen map[types.Object]bool
}

// follow gives each call that is chained to an expectation to link, until that returns false.
func (r *reader) follow(e *Expectation, from site, link func(*reader, *Expectation, site) bool) {
	c := chain{r, e, link, map[types.Object]bool{}}
	c.from(from.cursor)
}

// from goes on at an expression whose value is the expectation.
func (c chain) from(value inspector.Cursor) {
	parent := value.Parent()
	switch kind, index := value.ParentEdge(); kind {
	case edge.ExprStmt_X:
	case edge.ParenExpr_X:
		c.from(parent)
	case edge.SelectorExpr_X:
		c.selected(parent)
	case edge.AssignStmt_Rhs:
		c.assigned(parent, parent.Node().(*ast.AssignStmt).Lhs[index])
	case edge.ValueSpec_Values:
		c.assigned(parent, parent.Node().(*ast.ValueSpec).Names[index])
	case edge.CallExpr_Args:
		if call, ok := c.site(parent); ok && orders(call.callee) {
			c.e.Order = call.CallExpr
			return
		}
		fallthrough
	default:
		c.e.Count.Unknown = true
	}
}

func (c chain) selected(selector inspector.Cursor) {
	call, ok := c.site(selector.Parent())
	if !ok || call.Fun != selector.Node() {
		c.from(selector) // the Call that a typed expectation embeds
		return
	}
	if !c.link(c.reader, c.e, call) {
		return
	}
	c.byCall[call.CallExpr] = c.e
	if call.Pos() == c.e.Chain.Pos() {
		c.e.Chain = call.CallExpr
	}
	c.from(call.cursor)
}

// assigned follows a chain that is split over a local variable.
func (c chain) assigned(statement inspector.Cursor, target ast.Expr) {
	name, _ := target.(*ast.Ident)
	if name != nil && name.Name == "_" {
		return
	}
	variable := c.info.ObjectOf(name)
	if c.seen[variable] {
		return
	}
	c.seen[variable] = true
	if variable == nil || variable.(*types.Var).Kind() != types.LocalVar {
		c.e.Count.Unknown = true
		return
	}
	for decl := range statement.Enclosing((*ast.FuncDecl)(nil), (*ast.File)(nil)) {
		for use := range decl.Preorder((*ast.Ident)(nil)) {
			if use.Node().Pos() < statement.Node().End() || c.info.Uses[use.Node().(*ast.Ident)] != variable {
				continue
			}
			if use.ParentEdgeKind() != edge.AssignStmt_Lhs {
				c.from(use)
			} else if c.replaced(use, statement) {
				return
			}
		}
		return
	}
}

// replaced reports whether an assignment surely gives the variable another expectation.
func (c chain) replaced(target, first inspector.Cursor) bool {
	assignment := target.Parent()
	if assignment.Parent() != first.Parent() {
		return false
	}
	variable := c.info.Uses[target.Node().(*ast.Ident)]
	for use := range assignment.Preorder((*ast.Ident)(nil)) {
		if use != target && c.info.Uses[use.Node().(*ast.Ident)] == variable && use.ParentEdgeKind() == edge.SelectorExpr_X {
			return false // call = call.Times(2)
		}
	}
	return true
}

// orders reports whether a function puts the expectations that it is given in order.
func orders(fn *types.Func) bool {
	switch fn.Name() {
	case "InOrder", "After", "NotBefore":
		return isGomock(fn.Pkg()) || isTestify(fn.Pkg())
	}
	return false
}

// exactly reads a count such as Times(n).
func (r *reader) exactly(written ast.Node, n ast.Expr) Count {
	value, ok := r.integer(n)
	return Count{Min: value, Max: value, Written: written, Unknown: !ok}
}

// set replaces a count, but not the doubt about it.
func (c *Count) set(to Count) {
	to.Unknown = to.Unknown || c.Unknown
	*c = to
}
