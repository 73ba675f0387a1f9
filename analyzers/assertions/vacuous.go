package assertions

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/rule"
)

func vacuous() *rule.Rule {
	return &rule.Rule{
		ID: "vacuous-assertion", Family: rule.Assertions, Preset: rule.Default, Severity: rule.Warning,
		Summary: "A check that cannot fail.",
		Why: `The test looks as if it guards something, and passes whatever the code does. The rule knows these kinds:

- a check of literals, such as ` + "`True(t, true)`" + `, of an error variable that is never set, or that a length is not negative;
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
	(*source).ownColumn, (*source).emptySubstring, (*source).negativeLength,
	(*source).neverNil, (*source).neverEqual, (*source).neverHeld, (*source).rewrittenGolden, (*source).ownStub,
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
	_, address := c.Handle.(*ast.UnaryExpr)
	return address || c.Handle != nil && s.allocates(s.checks.Origin(c.Handle))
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
	if stops || !checks.IsTest(s.info.TypeOf(handle)) {
		return fault{}
	}
	probe := s.checks.Variable(handle)
	if address, ok := handle.(*ast.UnaryExpr); ok && s.checks.Variable(address.X) != nil { // var probe testing.T
		probe = s.checks.Variable(address.X)
	} else if !s.allocates(s.checks.Origin(handle)) {
		return fault{}
	}
	for _, mention := range s.checks.Mentions(probe) {
		if role(mention) == edge.UnaryExpr_X {
			mention = mention.Parent()
		}
		if id := mention.Node(); id.Pos() != probe.Pos() && id != handle && !slices.ContainsFunc(s.checks.In(mention.Parent().Parent().Node()), func(c *checks.Check) bool { return c.Handle == id && c.Form != checks.Helper }) {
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
	if text, ok := s.Inventory.Text(c.Want); !ok || text != "" || s.literal(c.Want) == nil && !s.inTestFiles(s.constant(c.Want)) {
		return fault{}
	}
	return fault{`every string contains ""`, "to expect no text, check that " + show(c.Got) + " is empty"}
}

// constant returns what an unqualified name refers to, or nil.
func (s *source) constant(e ast.Expr) types.Object {
	id, _ := e.(*ast.Ident)
	return s.info.Uses[id]
}

func (s *source) negativeLength(c *checks.Check) fault {
	if c.Relation != checks.Less || !c.Negated || s.literal(c.Want) == nil || !s.zero(c.Want) {
		return fault{}
	}
	if _, callee := s.callee(c.Got); callee != types.Universe.Lookup("len") {
		return fault{}
	}
	return fault{show(c.Got) + " is never negative", "compare it with the length that you expect"}
}
