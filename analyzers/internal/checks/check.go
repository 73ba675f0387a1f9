package checks

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/inspector"
)

// A Check is one place where test code compares something, and fails the test if it is wrong.
// A condition such as `a != 1 || b != 2` makes one Check for each side, with the same At.
type Check struct {
	Claim

	At   inspector.Cursor // the call, or the condition of the if statement or case
	Form Form

	Call   *ast.CallExpr // the assertion; of a Condition, the call that fails the test
	Callee types.Object  // what Call calls
	Handle ast.Expr      // the test that it reports to, where Call spells that out

	Operands []ast.Expr // all that it looks at, whatever the Relation
	Message  []ast.Expr // the arguments that only describe a failure
	Guards   []Guard    // in `a && b`, b makes the Claim and a is a guard
}

// A Form is a way to write a check.
type Form int

// The forms.
const (
	Condition Form = iota // an if statement or a case that leads to t.Error, panic or the like
	Library               // a call of an assertion library
	Wrapper               // a call of the project's own function that makes exactly one check
	Helper                // any other call that is given the test and a value; it may check nothing
)

// A Claim is what must hold for a check to pass.
type Claim struct {
	Relation  Relation
	Negated   bool
	Got, Want ast.Expr     // Want is nil if the Relation takes one value; both may be nil for Other
	By        types.Object // the function that compares; nil for an operator
}

// A Relation is how a check compares. Plain conditions do not say which side
// is the expected one: there Want is the constant, or else the right side.
type Relation int

// The relations.
const (
	Other      Relation = iota // see Operands
	Fail                       // a failure without a condition of its own
	True                       // Got is true
	Nil                        // Got is nil; for an error, none occurred
	Empty                      // Got is empty or zero
	Equal                      // Got equals Want, and has its type
	Equivalent                 // Got equals Want after a conversion, or by some other measure
	Len                        // Got has the length Want
	Less                       // Got < Want
	Greater                    // Got > Want
	Contains                   // Got has the substring, prefix, suffix, element or key Want
	ErrorIs                    // the error Got matches the error Want
	ErrorText                  // Got is an error, with the text Want or a part of it
)

// A Guard is a condition with the value that it has where a check is made.
type Guard struct {
	Cond  ast.Expr
	Holds bool
}

// not returns the opposite claim.
func (c Claim) not() Claim {
	c.Negated = !c.Negated
	return c
}

// A shape says how a function's arguments make a claim.
type shape struct {
	Relation  Relation
	Negated   bool
	Got, Want int // positions among the arguments, from 1; 0 for none
}

func (s shape) not() shape {
	s.Negated = !s.Negated
	return s
}

func unary(r Relation) shape     { return shape{Relation: r, Got: 1} }
func gotFirst(r Relation) shape  { return shape{Relation: r, Got: 1, Want: 2} }
func wantFirst(r Relation) shape { return shape{Relation: r, Got: 2, Want: 1} }

// claim fills a shape with arguments. Too few, as in f(g()), make it Other.
func (s shape) claim(by types.Object, args []ast.Expr) Claim {
	if max(s.Got, s.Want) > len(args) {
		return Claim{By: by}
	}
	args = append([]ast.Expr{nil}, args...)
	return Claim{Relation: s.Relation, Negated: s.Negated, Got: args[s.Got], Want: args[s.Want], By: by}
}
