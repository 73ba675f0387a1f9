package summary

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"

	"testlint/analyzers/effects/internal/stdlib"
	"testlint/analyzers/internal/facts"
)

var errorType = types.Universe.Lookup("error").Type()

func isError(t types.Type) bool { return t == errorType }

func isTypeParam(t types.Type) bool { return is[*types.TypeParam](types.Unalias(t)) }

func isPointer(t types.Type) bool { return is[*types.Pointer](t.Underlying()) }

func is[T types.Type](t types.Type) bool {
	_, ok := t.(T)
	return ok
}

func basic(t types.Type, info types.BasicInfo) bool {
	b, ok := t.Underlying().(*types.Basic)
	return ok && b.Info()&info != 0
}

// core sees through a type parameter such as S ~[]E.
func core(t types.Type) types.Type {
	iface, ok := t.Underlying().(*types.Interface)
	if !ok || !isTypeParam(t) {
		return t.Underlying()
	}
	for embedded := range iface.EmbeddedTypes() {
		if union, ok := embedded.(*types.Union); ok {
			embedded = union.Term(0).Type()
		}
		if !types.IsInterface(embedded) {
			return embedded.Underlying()
		}
	}
	return iface
}

// elementOf returns the type of a collection's elements.
func elementOf(t types.Type) types.Type {
	switch u := core(t).(type) {
	case *types.Pointer:
		return elementOf(u.Elem())
	case interface{ Elem() types.Type }:
		return u.Elem()
	}
	return types.Typ[types.Invalid]
}

// buffer reports whether t is a slice or array of numbers, whose elements are not tracked.
func buffer(t types.Type) bool {
	switch core(t).(type) {
	case *types.Slice, *types.Array, *types.Pointer:
		return basic(elementOf(t), types.IsNumeric)
	}
	return false
}

// typeOf never returns nil, as types.Info does for what cgo would declare.
func (c *compiler) typeOf(e ast.Expr) types.Type {
	if t := c.info.TypeOf(e); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}

// ref names a function or package variable.
func (c *compiler) ref(obj types.Object) *Ref {
	return memo(&c.refs, obj, func(obj types.Object) *Ref {
		if obj.Pkg() == nil {
			return NewRef("", obj.Name())
		}
		name := facts.LocalName(obj)
		if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil && isPointer(fn.Signature().Recv().Type()) {
			name = "*" + name
		}
		ref := NewRef(obj.Pkg().Path(), name)
		if !c.opaque(ref.Package) {
			c.calls[ref.Package] = true
		} else if stdlib.Lookup(ref.Package, ref.Local).Acts() {
			c.out.Acts = true
		}
		return ref
	})
}

// opaque reports whether the table stands for a package.
func (c *compiler) opaque(path string) bool { return stdlib.Covers(path, c.out.Module) }

// typeRef names a concrete type.
func (c *compiler) typeRef(t types.Type) *Ref {
	return memo(&c.typeRefs, t, func(t types.Type) *Ref {
		star := ""
		if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
			star, t = "*", pointer.Elem()
		}
		switch t := types.Unalias(t).(type) {
		case *types.Basic:
			return NewRef("", star+types.Typ[types.Default(t).(*types.Basic).Kind()].Name())
		case *types.Named:
			obj := t.Obj()
			name := obj.Name()
			if obj.Pkg() == nil {
				return NewRef("", star+name)
			}
			if obj.Pkg() == c.pkg && obj.Parent() != c.pkg.Scope() {
				name = c.localType(t.Origin())
			}
			if t.TypeArgs().Len() > 0 {
				name += "?"
			}
			return NewRef(obj.Pkg().Path(), star+name)
		case *types.Struct:
			if types.NewMethodSet(types.NewPointer(t)).Len() > 0 {
				return NewRef(c.pkg.Path(), star+c.localType(t)+"?")
			}
		}
		return NewRef("", star+strings.TrimPrefix(fmt.Sprintf("%T?", types.Unalias(t)), "*"))
	})
}

// localType gives a name to a type that has none in the package's scope.
func (c *compiler) localType(t types.Type) string {
	return memo(&c.localTypes, t, func(t types.Type) string {
		name := fmt.Sprintf("type%d", len(c.localTypes))
		c.unpromoted = append(c.unpromoted, namedType{name, t})
		return name
	})
}

// convert adds what Go does unasked when a value is assigned to an interface.
func (c *compiler) convert(value Node, from, to types.Type) Node {
	if to == nil || !types.IsInterface(to) || types.IsInterface(from) || from == types.Typ[types.UntypedNil] || from == types.Typ[types.Invalid] {
		return value
	}
	if isTypeParam(to) && to.Underlying().(*types.Interface).NumMethods() == 0 {
		return value
	}
	box := Node{Op: Box, Ref: c.typeRef(from), Kids: []Node{value}}
	if c.fn.inTest {
		box.Text = tagsOf(from)
	}
	return box
}

// tagsOf returns a struct's tags, which select behaviour by name as strings do.
func tagsOf(t types.Type) string {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	var tags strings.Builder
	if s, ok := t.Underlying().(*types.Struct); ok {
		for i := range s.NumFields() {
			tags.WriteString(s.Tag(i))
		}
	}
	return tags.String()
}

// assertion tests a value for a type.
func (c *compiler) assertion(value Node, t types.Type, commaOK bool) Node {
	n := node(Assert, value)
	if commaOK {
		n.N = 1
	}
	switch iface, ok := t.Underlying().(*types.Interface); {
	case isTypeParam(t):
		n.Flag = true // It may be any type.
	case ok:
		n.Text = methodNames(iface)
	default:
		n.Ref = c.typeRef(t)
	}
	return n
}
