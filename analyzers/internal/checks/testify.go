package checks

import (
	"go/types"
	"slices"
	"strings"

	"testlint/analyzers/internal/facts"
)

const (
	testifyModule  = "github.com/stretchr/testify/"
	testifyAssert  = testifyModule + "assert"
	testifyRequire = testifyModule + "require"
)

// testifyShapes leaves out the f variants, and the negations that begin with Not.
var testifyShapes = map[string]shape{
	"Fail":                {Relation: Fail},
	"FailNow":             {Relation: Fail},
	"True":                unary(True),
	"False":               unary(True).not(),
	"Nil":                 unary(Nil),
	"NoError":             unary(Nil),
	"Error":               unary(Nil).not(),
	"Empty":               unary(Empty),
	"Zero":                unary(Empty),
	"Equal":               wantFirst(Equal),
	"Exactly":             wantFirst(Equal),
	"Same":                wantFirst(Equivalent),
	"EqualValues":         wantFirst(Equivalent),
	"EqualExportedValues": wantFirst(Equivalent),
	"ElementsMatch":       wantFirst(Equivalent),
	"JSONEq":              wantFirst(Equivalent),
	"YAMLEq":              wantFirst(Equivalent),
	"InDelta":             wantFirst(Equivalent),
	"InEpsilon":           wantFirst(Equivalent),
	"WithinDuration":      wantFirst(Equivalent),
	"Len":                 gotFirst(Len),
	"Less":                gotFirst(Less),
	"GreaterOrEqual":      gotFirst(Less).not(),
	"Greater":             gotFirst(Greater),
	"LessOrEqual":         gotFirst(Greater).not(),
	"Contains":            gotFirst(Contains),
	"ErrorIs":             gotFirst(ErrorIs),
	"EqualError":          gotFirst(ErrorText),
	"ErrorContains":       gotFirst(ErrorText),
}

// testify recognises the functions of assert and require, and the methods that suites embed.
func (r *reader) testify(c *Check) bool {
	fn, ok := c.Callee.(*types.Func)
	if path := pathOf(c.Callee); !ok || path != testifyAssert && path != testifyRequire {
		return false
	}
	params, args := slices.Collect(fn.Signature().Params().Variables()), c.Call.Args
	switch {
	case strings.HasPrefix(facts.LocalName(fn), "Assertions."):
		c.Handle = Receiver(r.info, c.Call)
	case fn.Name() != "New" && len(params) > 0 && IsHandle(params[0].Type()):
		c.Handle, params, args = args[0], params[1:], args[1:]
	default:
		return false
	}
	name := fn.Name()
	if slices.ContainsFunc(params, func(p *types.Var) bool { return p.Name() == "msg" }) {
		name = strings.TrimSuffix(name, "f")
	}
	values := slices.IndexFunc(params, func(p *types.Var) bool { return strings.HasPrefix(p.Name(), "msg") || p.Name() == "failureMessage" })
	if values < 0 || values > len(args) {
		values = len(args)
	}
	c.Operands, c.Message = args[:values], args[values:]
	c.Claim = negatable(testifyShapes, name).claim(fn, c.Operands)
	return true
}

// negatable looks up a name that may begin with Not.
func negatable(shapes map[string]shape, name string) shape {
	if positive, ok := strings.CutPrefix(name, "Not"); ok {
		return shapes[positive].not()
	}
	return shapes[name]
}
