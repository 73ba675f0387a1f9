package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A target is a statement that break or continue can refer to.
type target struct {
	label      string
	exit, next int64 // next is 0 if it is no loop
}

func (c *compiler) newJump() int64 {
	c.fn.jumps++
	return c.fn.jumps
}

func (c *compiler) label(name string) int64 {
	return memo(&c.fn.labels, name, func(string) int64 { return c.newJump() })
}

func (c *compiler) branch(s *ast.BranchStmt) Node {
	if s.Tok == token.GOTO {
		return Node{Op: Jump, N: c.label(s.Label.Name), Flag: true}
	}
	for _, t := range slices.Backward(c.fn.targets) {
		switch {
		case s.Label != nil && s.Label.Name != t.label:
		case s.Tok == token.BREAK:
			return Node{Op: Jump, N: t.exit}
		case s.Tok == token.CONTINUE && t.next != 0:
			return Node{Op: Jump, N: t.next}
		}
	}
	return Node{} // switchStatement sees to fallthrough.
}

func (c *compiler) within(t target, compile func() Node) Node {
	c.fn.targets = append(c.fn.targets, t)
	defer func() { c.fn.targets = c.fn.targets[:len(c.fn.targets)-1] }()
	return compile()
}

// arrival marks the end of a statement as where a jump arrives, if any does.
func arrival(id int64, statement Node) Node {
	if !statement.jumpsTo(id) {
		return statement
	}
	return Node{Op: Target, N: id, Kids: []Node{statement}}
}

func (n *Node) jumpsTo(id int64) bool {
	if n.Op == Jump {
		return n.N == id
	}
	for i := range n.Kids {
		if kid := &n.Kids[i]; kid.Op >= Block && kid.jumpsTo(id) {
			return true
		}
	}
	return false
}

func (c *compiler) breakable(label string, compile func() Node) Node {
	t := target{label: label, exit: c.newJump()}
	return arrival(t.exit, c.within(t, compile))
}

func (c *compiler) loop(label string, body *ast.BlockStmt, build func(body Node) Node) Node {
	t := target{label, c.newJump(), c.newJump()}
	return arrival(t.exit, build(arrival(t.next, c.within(t, func() Node { return c.statements(body.List) }))))
}

func (c *compiler) forStatement(s *ast.ForStmt, label string) Node {
	first, cond := c.statement(s.Init, ""), Node{Op: Int, N: 1}
	if s.Cond != nil {
		cond = c.expression(s.Cond)
	}
	return block(first, c.loop(label, s.Body, func(body Node) Node { return node(Loop, cond, body, c.statement(s.Post, "")) }))
}

func (c *compiler) rangeStatement(s *ast.RangeStmt, label string) Node {
	t, over := c.typeOf(s.X), c.expression(s.X)
	key, value := c.place(s.Key), c.place(s.Value)
	switch u := core(t).(type) {
	case *types.Chan:
		key, value = Node{}, key
	case *types.Signature:
		if yield, ok := core(u.Params().At(0).Type()).(*types.Signature); ok && yield.Params().Len() == 1 {
			key, value = Node{}, key
		}
	}
	return c.loop(label, s.Body, func(body Node) Node {
		if body.Op == Nothing && !is[*types.Signature](core(t)) {
			return block(over)
		}
		return Node{Op: Range, Flag: is[*types.Chan](core(t)), Kids: []Node{over, body, key, value}}
	})
}

// A clause is one case of a switch. The default has no condition.
type clause struct{ cond, body Node }

func chain(clauses []clause) Node {
	var rest Node
	if i := slices.IndexFunc(clauses, func(c clause) bool { return c.cond.Op == Nothing }); i >= 0 {
		rest = clauses[i].body
	}
	for _, c := range slices.Backward(clauses) {
		if c.cond.Op != Nothing {
			rest = conditional(c.cond, c.body, rest)
		}
	}
	return rest
}

func either(a, b Node) Node {
	if a.Op == Nothing || a.Op == Unknown && b.Op == Unknown {
		return b
	}
	return node(Or, a, b)
}

// once returns an expression that can be evaluated repeatedly, and what must run before.
func (c *compiler) once(e ast.Expr) (first, value Node) {
	if value = c.expression(e); value.Op <= Var {
		return Node{}, value
	}
	kept := c.temporary()
	return assign(kept, value), kept
}

func (c *compiler) switchStatement(s *ast.SwitchStmt) Node {
	first := c.statement(s.Init, "")
	var keep, tag Node
	if s.Tag != nil {
		keep, tag = c.once(s.Tag)
	}
	clauses := make([]clause, len(s.Body.List))
	for i, stmt := range slices.Backward(s.Body.List) {
		cc := stmt.(*ast.CaseClause)
		for _, e := range cc.List {
			if s.Tag == nil {
				clauses[i].cond = either(clauses[i].cond, c.expression(e))
			} else {
				clauses[i].cond = either(clauses[i].cond, operation(token.EQL, nil, tag, c.as(e, c.typeOf(s.Tag))))
			}
		}
		clauses[i].body = c.statements(cc.Body)
		if fallsThrough(cc) {
			clauses[i].body = block(clauses[i].body, clauses[i+1].body)
		}
	}
	return block(first, keep, chain(clauses))
}

func fallsThrough(cc *ast.CaseClause) bool {
	if len(cc.Body) == 0 {
		return false
	}
	last, ok := cc.Body[len(cc.Body)-1].(*ast.BranchStmt)
	return ok && last.Tok == token.FALLTHROUGH
}

func (c *compiler) typeSwitch(s *ast.TypeSwitchStmt) Node {
	first := c.statement(s.Init, "")
	var guard ast.Expr
	switch a := s.Assign.(type) {
	case *ast.AssignStmt:
		guard = a.Rhs[0]
	case *ast.ExprStmt:
		guard = a.X
	}
	keep, subject := c.once(ast.Unparen(guard).(*ast.TypeAssertExpr).X)
	clauses := make([]clause, len(s.Body.List))
	for i, stmt := range s.Body.List {
		cc := stmt.(*ast.CaseClause)
		narrowed := subject
		for _, e := range cc.List {
			test := operation(token.EQL, nil, subject, Node{Op: Zero})
			if !c.info.Types[e].IsNil() {
				test = c.assertion(subject, c.typeOf(e), false)
				if len(cc.List) == 1 {
					narrowed = test
				}
				test.N = OnlyOK
			}
			clauses[i].cond = either(clauses[i].cond, test)
		}
		var bind Node
		if v, ok := c.info.Implicits[cc].(*types.Var); ok && len(cc.Body) > 0 {
			bind = assign(c.variable(v), narrowed)
		}
		clauses[i].body = block(bind, c.statements(cc.Body))
	}
	return block(first, keep, chain(clauses))
}

// OnlyOK is the N of an Assert that gives only whether it holds.
const OnlyOK = 2

func (c *compiler) selectStatement(s *ast.SelectStmt) Node {
	n := Node{Op: Choice}
	for _, stmt := range s.Body.List {
		cc := stmt.(*ast.CommClause)
		n.Kids = append(n.Kids, block(c.statement(cc.Comm, ""), c.statements(cc.Body)))
	}
	return n
}
