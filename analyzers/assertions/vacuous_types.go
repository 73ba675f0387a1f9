package assertions

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/facts"
)

// concrete returns the type that an operand has inside an interface, or nil if that can vary.
func (s *source) concrete(e ast.Expr) types.Type {
	t := s.info.TypeOf(e)
	if _, tuple := t.(*types.Tuple); t == nil || tuple || types.IsInterface(t) || s.info.Types[e].IsNil() {
		return nil
	}
	return types.Default(t)
}

// boxed reports whether an operand is passed as an interface, and so keeps its own type.
func (s *source) boxed(e ast.Expr) bool {
	to := checks.Destination(s.info, s.cursor(e))
	_, generic := to.(*types.TypeParam)
	return to != nil && !generic && types.IsInterface(to)
}

func (s *source) neverNil(c *checks.Check) fault {
	if c.Relation != checks.Nil || !c.Negated || receives(c.Got) {
		return fault{}
	}
	if s.madeError(c.Got) {
		return fault{show(c.Got) + " is never nil", "check the error that the code under test returned, with ErrorIs or EqualError"}
	}
	t := s.concrete(c.Got)
	if t == nil {
		return fault{}
	}
	switch u := t.Underlying().(type) {
	case *types.Struct, *types.Array:
	case *types.Basic:
		if u.Kind() == types.UnsafePointer {
			return fault{}
		}
	default:
		return fault{}
	}
	return fault{
		fmt.Sprintf("%s has type %s, which cannot be nil", show(c.Got), s.showType(t)),
		"compare it with the value that you expect, or at least check that it is not zero",
	}
}

// madeError reports whether an expression makes a new error on the spot.
func (s *source) madeError(e ast.Expr) bool {
	_, callee := s.callee(e)
	return callee != nil && !s.underTest(callee) && slices.Contains([]string{"errors.New", "fmt.Errorf"}, facts.Name(callee))
}

func (s *source) neverEqual(c *checks.Check) fault {
	if c.Relation != checks.Equal || !c.Negated || c.By == nil {
		return fault{}
	}
	for _, sides := range [][2]ast.Expr{{c.Got, c.Want}, {c.Want, c.Got}} {
		if t := s.concrete(sides[0]); t != nil && s.info.Types[sides[1]].IsNil() && !receives(sides[0]) && s.boxed(sides[0]) {
			return fault{
				fmt.Sprintf("%s has type %s, and differs from an untyped nil even when it is nil", show(sides[0]), s.showType(t)),
				"use a check for nil, such as NotNil",
			}
		}
	}
	got, want := s.concrete(c.Got), s.concrete(c.Want)
	if got == nil || want == nil || types.Identical(got, want) || !s.boxed(c.Got) || !s.boxed(c.Want) || s.speaksOf(c.At, sameness) {
		return fault{}
	}
	if s.info.Types[c.Got].Value != nil && s.info.Types[c.Want].Value != nil {
		return fault{} // The types are the point.
	}
	help := "compare two values of one type"
	if s.info.Types[c.Want].Value != nil && types.ConvertibleTo(want, got) {
		help = fmt.Sprintf("write %s(%s)", s.showType(got), show(c.Want))
	}
	return fault{fmt.Sprintf("%s has type %s and %s has type %s, so they always differ", show(c.Want), s.showType(want), show(c.Got), s.showType(got)), help}
}

func (s *source) neverHeld(c *checks.Check) fault {
	if c.Relation != checks.Contains || !c.Negated {
		return fault{}
	}
	container, element := s.concrete(c.Got), s.concrete(c.Want)
	if container == nil || element == nil {
		return fault{}
	}
	if possible, known := canHold(container, element); possible || !known || !s.boxed(c.Got) || !s.boxed(c.Want) {
		return fault{}
	}
	help := "look for a value of the type that " + show(c.Got) + " holds"
	if swapped, _ := canHold(element, container); swapped {
		help = "swap the arguments: the container comes first"
	}
	return fault{fmt.Sprintf("%s has type %s, which never holds a value of type %s", show(c.Got), s.showType(container), s.showType(element)), help}
}

func canHold(container, element types.Type) (possible, known bool) {
	var held types.Type
	switch t := container.Underlying().(type) {
	case *types.Basic:
		return isBasic(element, types.IsString), isBasic(t, types.IsString)
	case *types.Map:
		held = t.Key()
	case *types.Slice:
		held = t.Elem()
	case *types.Array:
		held = t.Elem()
	default:
		return false, false
	}
	return types.IsInterface(held) || types.Identical(held, element), true
}
