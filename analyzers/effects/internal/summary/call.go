package summary

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"testlint/analyzers/effects/internal/stdlib"
)

// An operand is a compiled expression with its type.
type operand struct {
	Node
	typ types.Type
}

func (c *compiler) call(e *ast.CallExpr) Node {
	tv := c.info.Types[e.Fun]
	if tv.IsType() && len(e.Args) == 1 {
		return c.conversion(e.Args[0], tv.Type)
	}
	callee := typeutil.Callee(c.info, e)
	if builtin, ok := callee.(*types.Builtin); ok {
		return c.builtin(builtin.Name(), e)
	}
	sig, ok := core(c.typeOf(e.Fun)).(*types.Signature)
	if !ok { // cgo declares it.
		c.out.Acts = true
		return c.positioned(Node{Op: Call, Shape: parseShape(""), Kids: c.expressions(append([]ast.Expr{e.Fun}, e.Args...)...)}, e)
	}
	generic := sig
	if fn, ok := callee.(*types.Func); ok && fn.Signature().Params().Len() == sig.Params().Len() {
		generic = fn.Origin().Signature()
	}
	fun := c.expression(e.Fun)
	spread, operands := c.operands(e.Args)
	shape := memo(&c.shapes, generic, shapeOf)
	args := c.arguments(operands, sig, generic, e.Ellipsis.IsValid())
	if c.inert(fun, shape, operands) {
		return after(Node{Op: Results, Shape: shape}, slices.Concat([]Node{spread, fun}, args)...)
	}
	return after(c.positioned(Node{Op: Call, Shape: shape, Kids: slices.Insert(args, 0, fun)}, e), spread)
}

func (c *compiler) positioned(n Node, e *ast.CallExpr) Node {
	if n.Line, n.Col = c.position(e.Lparen); !c.fn.inTest {
		n.Col = 0
	}
	return n
}

// operands compiles a list of values. If it is one call with several
// results, the statement that comes with them must run first.
func (c *compiler) operands(list []ast.Expr) (Node, []operand) {
	operands := make([]operand, 0, len(list))
	for _, e := range list {
		operands = append(operands, operand{c.expression(e), c.typeOf(e)})
	}
	if len(list) != 1 || !is[*types.Tuple](operands[0].typ) {
		return Node{}, operands
	}
	tuple := operands[0]
	spread := Node{Op: Assign}
	operands = nil
	for v := range tuple.typ.(*types.Tuple).Variables() {
		operands = append(operands, operand{c.temporary(), v.Type()})
		spread.Kids = append(spread.Kids, operands[spread.N].Node)
		spread.N++
	}
	spread.Kids = append(spread.Kids, tuple.Node)
	return spread, operands
}

// arguments gives one node per parameter. What is handed to a type parameter carries its methods along.
func (c *compiler) arguments(operands []operand, sig, generic *types.Signature, ellipsis bool) []Node {
	params := sig.Params()
	args := make([]Node, 0, params.Len()+1)
	for i := range params.Len() {
		to := params.At(i).Type()
		if declared := generic.Params().At(i).Type(); isTypeParam(declared) && !types.IsInterface(to) {
			to = declared
		}
		switch {
		case i >= len(operands):
			args = append(args, Node{Op: Zero})
		case sig.Variadic() && !ellipsis && i == params.Len()-1:
			args = append(args, c.pack(operands[i:], elementOf(to)))
		default:
			args = append(args, c.convert(operands[i].Node, operands[i].typ, to))
		}
	}
	return args
}

func (c *compiler) pack(operands []operand, element types.Type) Node {
	n := Node{Op: Collection, N: int64(len(operands))}
	for _, o := range operands {
		n.Kids = append(n.Kids, node(Entry, c.convert(o.Node, o.typ, element)))
	}
	return n
}

// inert reports whether a call can be sliced away: the table says nothing of
// the callee, which is handed nothing that it could call back or return.
func (c *compiler) inert(fun Node, shape *Shape, operands []operand) bool {
	if fun.Op != Function || !c.opaque(fun.Ref.Package) || stdlib.Lookup(fun.Ref.Package, fun.Ref.Local) != nil {
		return false
	}
	if shape.Generic() {
		return false
	}
	return !slices.ContainsFunc(operands, func(o operand) bool {
		return c.callable(o.typ) || c.fn.inTest && (o.Op == String || basic(o.typ, types.IsString)) // A test's strings select behaviour.
	})
}

// callable reports whether a value of the type may lead to summarised code.
func (c *compiler) callable(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return false
	case *types.Named:
		if is[*types.Signature](t.Underlying()) || types.IsInterface(t) {
			return true
		}
		return t.Obj().Pkg() == nil || !c.opaque(t.Obj().Pkg().Path()) || t.Obj().Name() == "FuncMap"
	case interface{ Elem() types.Type }:
		return c.callable(t.Elem())
	}
	return true
}

// forward writes the body of a method expression.
func (c *compiler) forward(sel *types.Selection, sig *types.Signature) Node {
	call := Node{Op: Call, Shape: memo(&c.shapes, sel.Obj().(*types.Func).Signature(), shapeOf)}
	for range sig.Params().Len() {
		call.Kids = append(call.Kids, c.temporary())
	}
	call.Kids[0] = c.methodValue(call.Kids[0], sel.Recv(), sel)
	return node(Return, call)
}

func (c *compiler) conversion(e ast.Expr, to types.Type) Node {
	from := c.typeOf(e)
	switch {
	case basic(to, types.IsString) && basic(from, types.IsNumeric), basic(to, types.IsFloat|types.IsComplex):
		return after(Node{Op: Unknown}, c.expression(e))
	case from.Underlying() == types.Typ[types.Uintptr] && to.Underlying() == types.Typ[types.UnsafePointer]:
		return after(Node{Op: Lost}, c.expression(e))
	}
	return c.as(e, to)
}

func (c *compiler) builtin(name string, e *ast.CallExpr) Node {
	switch name {
	case "new":
		if c.info.Types[e.Args[0]].IsType() {
			return c.allocation(c.typeOf(e.Args[0]))
		}
		return node(Address, c.expression(e.Args[0]))
	case "make":
		return c.made(c.typeOf(e.Args[0]), c.expressions(e.Args[1:]...))
	case "recover":
		return Node{Op: Recover}
	}
	spread, operands := c.operands(e.Args)
	args := make([]Node, len(operands))
	for i, o := range operands {
		args[i] = o.Node
	}
	result := after(Node{Op: Unknown}, args...)
	switch tracked := len(operands) > 0 && !buffer(operands[0].typ); {
	case name == "panic":
		result = node(Panic, c.convert(args[0], operands[0].typ, errorType))
	case name == "len":
		result = node(Len, args[0])
	case name == "append" && tracked && e.Ellipsis.IsValid():
		result = node(Append, args...)
	case name == "append" && tracked:
		result = node(Append, args[0], c.pack(operands[1:], elementOf(operands[0].typ)))
	case name == "copy" && tracked:
		if args[0].Op == Slice {
			args[0] = after(args[0].Kids[0], args[0].Kids[1:]...)
		}
		result = after(Node{Op: Unknown}, Node{Op: Put, Flag: true, Kids: args})
	case name == "delete":
		result = node(Delete, args...)
	}
	return after(result, spread)
}

func (c *compiler) allocation(t types.Type) Node {
	if s, ok := t.Underlying().(*types.Struct); ok {
		n := c.record(&ast.CompositeLit{}, t, s)
		n.Flag = true
		return n
	}
	return node(Address, Node{Op: Zero})
}

func (c *compiler) made(t types.Type, sizes []Node) Node {
	n := Node{Op: Collection, N: -1}
	switch {
	case buffer(t):
		n = Node{Op: Unknown}
	case is[*types.Slice](core(t)) && sizes[0].Op == Zero:
		n.N = 0
	case is[*types.Slice](core(t)):
		n.N = Unsized
	}
	return after(n, sizes...)
}

// Unsized is the length of a Collection that make filled with an unknown number of zeros.
const Unsized = -2
