package summary

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// longestText is the length past which a string is no path, address or name.
const longestText = 200

func (c *compiler) expression(e ast.Expr) Node {
	tv := c.info.Types[e]
	switch {
	case tv.Value != nil:
		return constantNode(tv.Value)
	case tv.IsNil():
		return Node{Op: Zero}
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return c.expression(e.X)
	case *ast.Ident:
		return c.name(e)
	case *ast.SelectorExpr:
		return c.selector(e)
	case *ast.CallExpr:
		return c.call(e)
	case *ast.FuncLit:
		sig, _ := tv.Type.(*types.Signature)
		return Node{Op: Closure, N: int64(c.define(c.fn.name, e.Pos(), Anonymous, sig, func() Node { return c.body(e.Body) }))}
	case *ast.CompositeLit:
		return c.literal(e, c.typeOf(e))
	case *ast.IndexExpr:
		return c.index(e, is[*types.Tuple](tv.Type))
	case *ast.IndexListExpr:
		return c.expression(e.X)
	case *ast.SliceExpr:
		return c.slice(e)
	case *ast.StarExpr:
		return node(Deref, c.expression(e.X))
	case *ast.TypeAssertExpr:
		return c.assertion(c.expression(e.X), c.typeOf(e.Type), is[*types.Tuple](tv.Type))
	case *ast.UnaryExpr:
		return c.unary(e, is[*types.Tuple](tv.Type))
	case *ast.BinaryExpr:
		x, y := c.typeOf(e.X), c.typeOf(e.Y)
		return operation(e.Op, x, c.convert(c.expression(e.X), x, y), c.convert(c.expression(e.Y), y, x))
	}
	return Node{Op: Unknown}
}

// as compiles an expression that is assigned to a type.
func (c *compiler) as(e ast.Expr, to types.Type) Node {
	if to == nil || !types.IsInterface(to) {
		return c.expression(e)
	}
	return c.convert(c.expression(e), c.typeOf(e), to)
}

func (c *compiler) expressions(list ...ast.Expr) []Node {
	var nodes []Node
	for _, e := range list {
		if e != nil {
			nodes = append(nodes, c.expression(e))
		}
	}
	return nodes
}

func constantNode(v constant.Value) Node {
	switch v.Kind() {
	case constant.Bool:
		if constant.BoolVal(v) {
			return Node{Op: Int, N: 1}
		}
	case constant.String:
		if s := constant.StringVal(v); len(s) > longestText {
			return Node{Op: Some}
		} else if s != "" {
			return Node{Op: String, Text: s}
		}
	case constant.Unknown:
		return Node{Op: Unknown}
	default:
		if n, exact := constant.Int64Val(constant.ToInt(v)); !exact {
			return Node{Op: Some}
		} else if n != 0 {
			return Node{Op: Int, N: n}
		}
	}
	return Node{Op: Zero}
}

func (c *compiler) name(id *ast.Ident) Node {
	switch obj := c.info.ObjectOf(id).(type) {
	case *types.Var:
		return c.variable(obj)
	case *types.Func:
		return Node{Op: Function, Ref: c.ref(obj.Origin())}
	}
	return Node{Op: Lost} // cgo declares it.
}

func (c *compiler) selector(e *ast.SelectorExpr) Node {
	sel := c.info.Selections[e]
	switch {
	case sel == nil:
		return c.name(e.Sel)
	case sel.Kind() == types.FieldVal:
		field, _ := fields(c.expression(e.X), sel.Recv(), sel.Index())
		return field
	case sel.Kind() == types.MethodVal:
		return c.methodValue(c.expression(e.X), sel.Recv(), sel)
	}
	// T.Method is a function that hands its first argument the rest.
	sig := sel.Type().(*types.Signature)
	return Node{Op: Closure, N: int64(c.define(c.fn.name, e.Pos(), Anonymous, nil, func() Node { return c.forward(sel, sig) }))}
}

// fields follows a path through embedded fields.
func fields(base Node, t types.Type, path []int) (Node, types.Type) {
	for _, i := range path {
		pointer, indirect := core(t).(*types.Pointer)
		if indirect {
			t = pointer.Elem()
		}
		field := core(t).(*types.Struct).Field(i)
		base, t = Node{Op: Field, Text: field.Name(), Flag: indirect, Kids: []Node{base}}, field.Type()
	}
	return base, t
}

func (c *compiler) methodValue(base Node, t types.Type, sel *types.Selection) Node {
	method := sel.Obj().(*types.Func).Origin()
	receiver, t := fields(base, t, sel.Index()[:len(sel.Index())-1])
	if types.IsInterface(t) {
		return Node{Op: Method, Text: method.Name(), Ref: c.ref(method), Kids: []Node{receiver}}
	}
	switch wanted := isPointer(method.Signature().Recv().Type()); {
	case wanted && !isPointer(t):
		receiver = node(Address, receiver)
	case !wanted && isPointer(t):
		receiver = node(Deref, receiver)
	}
	return Node{Op: Function, Ref: c.ref(method), Kids: []Node{receiver}}
}

func (c *compiler) index(e *ast.IndexExpr, commaOK bool) Node {
	t, base := c.typeOf(e.X), c.expression(e.X)
	switch u := core(t).(type) {
	case *types.Signature:
		return base
	case *types.Map:
		n := Node{Op: Index, Flag: true, Kids: []Node{base, c.as(e.Index, u.Key())}}
		if commaOK {
			n.N = 1
		}
		return n
	case *types.Array:
		base = node(Address, base)
	}
	if buffer(t) {
		return after(Node{Op: Unknown}, base, c.expression(e.Index))
	}
	return node(Index, base, c.expression(e.Index))
}

func (c *compiler) slice(e *ast.SliceExpr) Node {
	base, bounds := c.expression(e.X), c.expressions(e.Low, e.High, e.Max)
	if buffer(c.typeOf(e.X)) {
		return after(Node{Op: Unknown}, append(bounds, base)...)
	}
	if is[*types.Array](core(c.typeOf(e.X))) {
		base = node(Address, base)
	}
	if len(bounds) == 0 {
		return base
	}
	if e.Low == nil {
		bounds = slices.Insert(bounds, 0, Node{Op: Zero})
	}
	return node(Slice, slices.Insert(bounds, 0, base)...)
}

func (c *compiler) unary(e *ast.UnaryExpr, commaOK bool) Node {
	operand := c.expression(e.X)
	switch e.Op {
	case token.AND:
		if operand.Op == Record {
			operand.Flag = true
			return operand
		}
		return node(Address, operand)
	case token.NOT:
		return node(Not, operand)
	case token.ARROW:
		n := node(Receive, operand)
		if commaOK {
			n.N = 1
		}
		return n
	default:
		return after(Node{Op: Unknown}, operand)
	}
}

func operation(op token.Token, t types.Type, x, y Node) Node {
	switch op {
	case token.LAND:
		return node(And, x, y)
	case token.LOR:
		return node(Or, x, y)
	case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
		if x.Op != Unknown && y.Op != Unknown {
			return Node{Op: Compare, N: int64(op), Kids: []Node{x, y}}
		}
	case token.ADD, token.SUB, token.MUL, token.OR, token.AND:
		if basic(t, types.IsString) {
			return node(Concat, x, y)
		}
		if x.Op != Unknown && y.Op != Unknown && basic(t, types.IsInteger) {
			return Node{Op: Arithmetic, N: int64(op), Kids: []Node{x, y}}
		}
	default:
	}
	return after(Node{Op: Unknown}, x, y)
}

// place compiles the left side of an assignment. It is Nothing if the place is not tracked.
func (c *compiler) place(e ast.Expr) Node {
	if id, ok := e.(*ast.Ident); e == nil || ok && id.Name == "_" {
		return Node{}
	}
	n := c.expression(e)
	if n.Op < Var || n.Op > Deref {
		return after(Node{}, n)
	}
	return n
}
