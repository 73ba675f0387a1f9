package summary

import (
	"go/ast"
	"go/types"
	"slices"
)

// largestTable is the size past which a literal without calls or functions is only data.
const largestTable = 64

func (c *compiler) literal(lit *ast.CompositeLit, t types.Type) Node {
	switch u := core(t).(type) {
	case *types.Pointer: // The & is implied, as in []*T{{…}}.
		n := c.literal(lit, u.Elem())
		if n.Op != Record {
			return node(Address, n)
		}
		n.Flag = true
		return n
	case *types.Struct:
		return c.record(lit, t, u)
	}
	return c.collection(lit, t)
}

func (c *compiler) record(lit *ast.CompositeLit, t types.Type, s *types.Struct) Node {
	n := Node{Op: Record, Kids: make([]Node, 0, len(lit.Elts))}
	if named, ok := types.Unalias(t).(*types.Named); ok && named.NumMethods() > 0 {
		n.Ref = c.typeRef(t) // Generic code may call its methods without a conversion.
	}
	for i, value := range lit.Elts {
		var field types.Object
		if pair, ok := value.(*ast.KeyValueExpr); ok {
			field, value = c.info.Uses[pair.Key.(*ast.Ident)], pair.Value
		} else if i < s.NumFields() {
			field = s.Field(i)
		}
		if field != nil {
			n.Kids = append(n.Kids, Node{Op: Entry, Text: field.Name(), Kids: []Node{c.as(value, field.Type())}})
		}
	}
	return n
}

func (c *compiler) collection(lit *ast.CompositeLit, t types.Type) Node {
	n := Node{Op: Collection, N: int64(len(lit.Elts)), Flag: is[*types.Array](core(t))}
	if len(lit.Elts) > 0 && buffer(t) {
		return after(Node{Op: Some}, c.expressions(lit.Elts...)...)
	}
	var keyType types.Type
	if m, ok := core(t).(*types.Map); ok {
		keyType, n.N = m.Key(), -1
	}
	if n.Flag {
		n.N = core(t).(*types.Array).Len()
	}
	for _, value := range lit.Elts {
		var key []Node
		if pair, ok := value.(*ast.KeyValueExpr); ok {
			key, value, n.N = []Node{c.as(pair.Key, keyType)}, pair.Value, -1
		}
		n.Kids = append(n.Kids, node(Entry, slices.Insert(key, 0, c.as(value, elementOf(t)))...))
	}
	if len(n.Kids) > largestTable && !c.fn.inTest && n.data() {
		return Node{Op: Some}
	}
	return n
}

func (n *Node) data() bool {
	switch n.Op {
	case Unknown, Zero, Some, Int, String, Results, Record, Collection, Entry:
	case Box:
		if n.Ref.Package != "" {
			return false
		}
	default:
		return false
	}
	for i := range n.Kids {
		if !n.Kids[i].data() {
			return false
		}
	}
	return true
}
