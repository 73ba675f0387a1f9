package summary

import (
	"go/types"
	"strings"
)

// A Shape is what the solver knows of a signature. From it alone
// it can stand in for a function whose code it does not run.
type Shape struct {
	Results string     // one class per result
	Uses    [][]string // per parameter, the methods that the callee may call on it

	text string
}

// The classes of result.
const (
	Plain    = 'p'
	Object   = 'o' // a pointer, function, channel or interface, which is seldom nil
	Failure  = 'e' // an error
	Anything = 'a' // an empty interface
	Element  = 't' // a type parameter
	Elements = 'c' // a slice, map or iterator of those
)

// Printed stands in Uses for the methods by which an empty interface gets printed or encoded.
const Printed = "*"

// Generic reports whether a result may be made of the arguments.
func (s *Shape) Generic() bool {
	return strings.ContainsAny(s.Results, string([]rune{Element, Elements}))
}

func parseShape(text string) *Shape {
	parts := strings.Split(text, ";")
	shape := &Shape{Results: parts[0], text: text}
	for _, uses := range parts[1:] {
		shape.Uses = append(shape.Uses, strings.Fields(uses))
	}
	return shape
}

func shapeOf(sig *types.Signature) *Shape {
	var text strings.Builder
	for result := range sig.Results().Variables() {
		text.WriteByte(classOf(result.Type()))
	}
	for param := range sig.Params().Variables() {
		t := param.Type()
		if slice, ok := t.Underlying().(*types.Slice); ok {
			t = slice.Elem()
		}
		text.WriteByte(';')
		if iface, ok := t.Underlying().(*types.Interface); ok && !isTypeParam(t) {
			if iface.NumMethods() == 0 {
				text.WriteString(Printed)
			}
			text.WriteString(methodNames(iface))
		}
	}
	return parseShape(text.String())
}

func classOf(t types.Type) byte {
	if isError(t) {
		return Failure
	}
	if isTypeParam(t) {
		// A constraint that is written in place, such as ~[]E, is that of a collection.
		if constraint := t.Underlying().(*types.Interface); constraint.IsImplicit() {
			return Elements
		}
		return Element
	}
	switch u := t.Underlying().(type) {
	case *types.Interface:
		if u.Empty() {
			return Anything
		}
		return Object
	case *types.Pointer, *types.Chan:
		return Object
	case *types.Slice:
		if isTypeParam(u.Elem()) {
			return Elements
		}
	case *types.Map:
		if isTypeParam(u.Elem()) {
			return Elements
		}
	case *types.Signature:
		if named, ok := types.Unalias(t).(*types.Named); ok && named.TypeArgs().Len() > 0 && isTypeParam(named.TypeArgs().At(named.TypeArgs().Len()-1)) {
			return Elements
		}
		return Object
	}
	return Plain
}

func methodNames(iface *types.Interface) string {
	names := make([]string, iface.NumMethods())
	for i := range names {
		names[i] = iface.Method(i).Name()
	}
	return strings.Join(names, " ")
}
