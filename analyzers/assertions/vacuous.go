package assertions

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/rule"
)

func vacuous() *rule.Rule {
	return &rule.Rule{
		ID: "vacuous-assertion", Family: rule.Assertions, Preset: rule.Default, Severity: rule.Warning,
		Summary: "A check that cannot fail.",
		Why: `The test looks as if it guards something, and passes whatever the code does. The rule knows these kinds:

- a check of literals, such as ` + "`True(t, true)`" + `, or of an error variable that is never set;
- a value compared with itself, or with an expected value made by the very call under test;
- ` + "`Contains(s, \"\")`" + `;
- ` + "`NotNil`" + ` of a type that cannot be nil, ` + "`NotEqual`" + ` of types that always differ, and ` + "`NotContains`" + ` of an element that the container can never hold;
- a check on a fresh ` + "`&testing.T{}`" + ` whose outcome nobody reads;
- ` + "`AssertNotCalled`" + ` without arguments, for a method that takes some;
- a golden file that is always rewritten before it is compared;
- a check of what the test's own stub returned, with no code under test in between.

There is no automatic fix, because the mended check may well fail.`,
		LeavesAlone: []string{
			"An operand with an effect: a receive, or a repeated method call on a receiver with state.",
			"A named constant pinned to its value, and `x != x` on floats.",
			"Tests of `Equal`, `Is`, comparing or hashing, and tests of the assertion or mock itself.",
			"Tests whose name or comment speaks of determinism, stability, identity or caching.",
			"A golden file that is rewritten under a flag or variable such as `-update`.",
		},
		Example: example(`
func TestTotal(t *testing.T) {
	want := shop.Total(150, 300)
	got := shop.Total(150, 300)
	assert.Equal(t, want, got)
}`, `
func TestTotal(t *testing.T) {
	got := shop.Total(150, 300)
	assert.Equal(t, 450, got)
}`),
		Requires: requires(),
		Run:      run((*source).vacuousChecks, (*source).notCalledWithoutArguments),
	}
}

// A fault says why a check cannot fail, and what to write instead. The zero value is none.
type fault struct{ why, help string }

// vacuities each look at one check.
var vacuities = []func(*source, *checks.Check) fault{
	(*source).freshTest, (*source).literals, (*source).neverSet, (*source).selfComparison, (*source).ownExpectation,
	(*source).emptySubstring, (*source).neverNil, (*source).neverEqual, (*source).neverHeld, (*source).rewrittenGolden, (*source).ownStub,
}

func (s *source) vacuousChecks() {
	for _, c := range s.checks.All {
		if c.Form == checks.Helper || s.underTest(c.Callee) || s.underTest(c.By) {
			continue
		}
		if c.Form != checks.Condition && !discarded(c.At) && s.onProbe(c) {
			continue
		}
		for _, vacuity := range vacuities {
			if f := vacuity(s, c); f.why != "" {
				s.report(c.At.Node(), "this check cannot fail: "+f.why, f.help)
				break
			}
		}
	}
}

// onProbe reports whether a check reports to a value that the test made itself.
func (s *source) onProbe(c *checks.Check) bool {
	return c.Handle != nil && s.allocates(s.checks.Origin(c.Handle))
}

func (s *source) allocates(e ast.Expr) bool {
	if address, ok := e.(*ast.UnaryExpr); ok && address.Op == token.AND {
		_, ok = ast.Unparen(address.X).(*ast.CompositeLit)
		return ok
	}
	_, callee := s.callee(e)
	return callee == types.Universe.Lookup("new")
}

func (s *source) freshTest(c *checks.Check) fault {
	if c.Handle == nil {
		return fault{}
	}
	handle := c.Handle
	if call, callee := s.callee(s.checks.Origin(handle)); callee != nil && callee.Name() == "New" && len(call.Args) == 1 {
		handle = call.Args[0] // assert.New(&testing.T{})
	}
	// FailNow ends the goroutine, which the real test does notice.
	stops := strings.HasSuffix(packageOf(c.Callee), "/require") || strings.HasPrefix(c.Callee.Name(), "Fatal") || c.Callee.Name() == "FailNow"
	if stops || !checks.IsTest(s.info.TypeOf(handle)) || !s.allocates(s.checks.Origin(handle)) {
		return fault{}
	}
	for _, mention := range s.checks.Mentions(s.checks.Variable(handle)) {
		_, declares := checks.Assigned(mention)
		if id := mention.Node(); !declares && id != handle && !slices.ContainsFunc(s.checks.All, func(c *checks.Check) bool { return c.Handle == id && c.Form != checks.Helper }) {
			return fault{} // It may be asked whether it failed.
		}
	}
	return fault{"it reports to a new testing.T, whose outcome nobody reads", "pass the running test's t"}
}

// literal returns the value of a constant that has no name.
func (s *source) literal(e ast.Expr) constant.Value {
	if e == nil || contains(e, func(id *ast.Ident) bool { return s.info.Uses[id] != nil && s.info.Uses[id].Parent() != types.Universe }) {
		return nil
	}
	// Arithmetic on literals is a test of the compiler, or a note for the reader.
	if contains(e, func(*ast.BinaryExpr) bool { return true }) || contains(e, func(*ast.CallExpr) bool { return true }) {
		return nil
	}
	return s.info.Types[e].Value
}

func (s *source) literals(c *checks.Check) fault {
	if c.Form == checks.Condition {
		return fault{} // if false { … } is switched off on purpose.
	}
	got, want := s.literal(c.Got), s.literal(c.Want)
	var holds bool
	switch c.Relation {
	case checks.True:
		holds = got != nil && got.Kind() == constant.Bool && constant.BoolVal(got) != c.Negated
	case checks.Nil:
		holds = s.info.Types[c.Got].IsNil() && !c.Negated
	case checks.Equal, checks.Equivalent:
		holds = got != nil && want != nil && got.Kind() == want.Kind() && constant.Compare(got, token.EQL, want) != c.Negated
	default:
	}
	if !holds {
		return fault{}
	}
	help := "check a value that the code under test produced, or delete the line"
	if len(c.Message) > 0 && s.info.Types[c.Message[0]].Value == nil {
		help = show(c.Message[0]) + " is only the message; make it the value that is checked"
	}
	return fault{"it looks only at the literal " + show(c.Got), help}
}

// neverSet finds an error that is checked while another of its name took the result.
func (s *source) neverSet(c *checks.Check) fault {
	if c.Relation != checks.Nil || c.Negated {
		return fault{}
	}
	v := s.checks.Variable(c.Got)
	if v == nil || v.Kind() != types.LocalVar || !types.IsInterface(v.Type()) || !checks.IsError(v.Type()) {
		return fault{}
	}
	mentions := s.checks.Mentions(v)
	if spec, ok := mentions[0].Parent().Node().(*ast.ValueSpec); !ok || len(spec.Values) > 0 || s.reassigned(v) {
		return fault{}
	}
	return fault{v.Name() + " is never set, so it is always nil", "assign the result of the call to this " + v.Name() + "; a := may have declared another"}
}

func (s *source) emptySubstring(c *checks.Check) fault {
	if c.Relation != checks.Contains || c.Negated || !isBasic(s.info.TypeOf(c.Got), types.IsString) {
		return fault{}
	}
	if text, ok := s.text(c.Want); !ok || text != "" || s.literal(c.Want) == nil {
		return fault{}
	}
	return fault{`every string contains ""`, "to expect no text, check that " + show(c.Got) + " is empty"}
}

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
