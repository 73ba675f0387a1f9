package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"testlint/analyzers/effects/internal/stdlib"
	"testlint/analyzers/internal/facts"
)

func (c *compiler) statements(list []ast.Stmt) Node {
	nodes := make([]Node, len(list))
	for i, s := range list {
		nodes[i] = c.statement(s, "")
	}
	return block(nodes...)
}

func (c *compiler) statement(s ast.Stmt, label string) Node {
	switch s := s.(type) {
	case *ast.BlockStmt:
		return c.statements(s.List)
	case *ast.ExprStmt:
		return block(c.expression(s.X))
	case *ast.DeclStmt:
		return c.declarations(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		return c.assignStatement(s)
	case *ast.IncDecStmt:
		return c.update(s.X, s.Tok-token.INC+token.ADD, Node{Op: Int, N: 1})
	case *ast.SendStmt:
		return node(Put, c.expression(s.Chan), c.as(s.Value, elementOf(c.typeOf(s.Chan))))
	case *ast.GoStmt:
		return later(Go, c.expression(s.Call))
	case *ast.DeferStmt:
		return later(Defer, c.expression(s.Call))
	case *ast.ReturnStmt:
		return c.returnStatement(s)
	case *ast.IfStmt:
		return c.ifStatement(s)
	case *ast.LabeledStmt:
		return block(Node{Op: Label, N: c.label(s.Label.Name)}, c.statement(s.Stmt, s.Label.Name))
	case *ast.BranchStmt:
		return c.branch(s)
	case *ast.ForStmt:
		return c.forStatement(s, label)
	case *ast.RangeStmt:
		return c.rangeStatement(s, label)
	case *ast.SwitchStmt:
		return c.breakable(label, func() Node { return c.switchStatement(s) })
	case *ast.TypeSwitchStmt:
		return c.breakable(label, func() Node { return c.typeSwitch(s) })
	case *ast.SelectStmt:
		return c.breakable(label, func() Node { return c.selectStatement(s) })
	}
	return Node{}
}

func later(op Op, call Node) Node {
	switch call.Op {
	case Call:
		return node(op, call)
	case Sequence:
		last := len(call.Kids) - 1
		return block(append(call.Kids[:last:last], later(op, call.Kids[last]))...)
	default:
		return Node{}
	}
}

func (c *compiler) declarations(decl *ast.GenDecl) Node {
	var nodes []Node
	for _, spec := range decl.Specs {
		if spec, ok := spec.(*ast.ValueSpec); ok && decl.Tok == token.VAR {
			nodes = append(nodes, c.variables(spec))
		}
	}
	return block(nodes...)
}

func (c *compiler) variables(spec *ast.ValueSpec) Node {
	names := make([]ast.Expr, len(spec.Names))
	var zeroes []Node
	for i, name := range spec.Names {
		names[i], zeroes = name, append(zeroes, assign(c.place(name), Node{Op: Zero}))
	}
	if len(spec.Values) == 0 {
		return block(zeroes...)
	}
	return c.assignment(names, spec.Values)
}

func assign(place, value Node) Node {
	if place.Op == Nothing || place.Op == Sequence {
		return block(place, value)
	}
	return Node{Op: Assign, N: 1, Kids: []Node{place, value}}
}

func (c *compiler) assignStatement(s *ast.AssignStmt) Node {
	if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
		return c.assignment(s.Lhs, s.Rhs)
	}
	return c.update(s.Lhs[0], s.Tok-token.ADD_ASSIGN+token.ADD, c.expression(s.Rhs[0]))
}

// update compiles x op= y.
func (c *compiler) update(x ast.Expr, op token.Token, y Node) Node {
	place, old := c.place(x), Node{Op: Unknown}
	if place.Op != Nothing && !place.Acts() {
		old = place
	}
	return assign(place, operation(op, c.typeOf(x), old, y))
}

func (c *compiler) assignment(left, right []ast.Expr) Node {
	n := Node{Op: Assign, N: int64(len(left)), Kids: make([]Node, len(left), 2*len(left))}
	to := make([]types.Type, len(left))
	for i, e := range left {
		if n.Kids[i] = c.place(e); n.Kids[i].Op != Nothing {
			to[i] = c.typeOf(e)
		}
	}
	first, values := c.values(right, to)
	if len(left) == 1 {
		return assign(n.Kids[0], values[0])
	}
	n.Kids = append(n.Kids, values...)
	return block(first, n)
}

// values compiles what is assigned to some types: one node for each, or one that gives them all.
func (c *compiler) values(list []ast.Expr, to []types.Type) (first Node, values []Node) {
	if len(list) < len(to) {
		tuple, _ := c.typeOf(list[0]).(*types.Tuple)
		converts := false
		for i := range min(tuple.Len(), len(to)) {
			converts = converts || to[i] != nil && types.IsInterface(to[i]) && !types.IsInterface(tuple.At(i).Type())
		}
		if !converts {
			return Node{}, c.expressions(list...)
		}
	}
	first, operands := c.operands(list)
	for i, o := range operands[:min(len(operands), len(to))] {
		values = append(values, c.convert(o.Node, o.typ, to[i]))
	}
	return first, values
}

func (c *compiler) returnStatement(s *ast.ReturnStmt) Node {
	if len(s.Results) == 0 {
		return Node{Op: Return}
	}
	var to []types.Type
	for result := range c.fn.results.Variables() {
		to = append(to, result.Type())
	}
	first, values := c.values(s.Results, to)
	return block(first, Node{Op: Return, Flag: isError(to[len(to)-1]), Kids: values})
}

func (c *compiler) ifStatement(s *ast.IfStmt) Node {
	first := c.statement(s.Init, "")
	n := conditional(c.expression(s.Cond), c.statement(s.Body, ""), c.statement(s.Else, ""))
	if otherwise, _ := s.Else.(*ast.BlockStmt); n.Op == If {
		n.Flag = c.skips(s.Body) || c.skips(otherwise)
	}
	return block(first, n)
}

func conditional(cond, then, otherwise Node) Node {
	switch {
	case cond.Op == Int:
		return then
	case cond.Op == Zero:
		return otherwise
	case then.Op == Nothing && otherwise.Op == Nothing:
		return block(cond)
	}
	return node(If, cond, then, otherwise)
}

// skips reports whether a block skips the test outright.
func (c *compiler) skips(b *ast.BlockStmt) bool {
	return b != nil && slices.ContainsFunc(b.List, func(s ast.Stmt) bool {
		expr, ok := s.(*ast.ExprStmt)
		if !ok {
			return false
		}
		call, ok := expr.X.(*ast.CallExpr)
		if !ok {
			return false
		}
		callee := typeutil.Callee(c.info, call)
		return callee != nil && callee.Pkg() != nil && stdlib.Lookup(callee.Pkg().Path(), facts.LocalName(callee)).Has("skip")
	})
}
