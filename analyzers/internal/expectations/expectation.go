package expectations

import (
	"go/ast"
	"go/types"
	"math"

	"golang.org/x/tools/go/ast/inspector"
)

// An Expectation is one thing that a test says about one method of a mock: how it
// answers, what it must be called with, or how often.
type Expectation struct {
	Library Library
	At      inspector.Cursor // Call, or the field that holds a stub; it belongs to the inventory's Root
	Call    *ast.CallExpr    // m.EXPECT().Get(id), m.On("Get", id), m.GetCallCount(); nil for a stub in a field
	Chain   ast.Expr         // the node At with all that is chained to it

	Mock      Mock
	Method    string
	Signature *types.Signature // of the mocked method; nil if it cannot be found

	Statement ast.Expr // of an SQL mock: the text or pattern, if the method takes one
	Args      []Argument
	Count     Count
	Order     ast.Node // the InOrder, After or NotBefore that orders it, or nil

	Returns  []ast.Expr // the fixed answers
	Actions  []ast.Expr // the functions that run on a call, and the values that it stores
	Numbered bool       // it answers only one call, chosen by its number

	// Afterwards is set for an assertion about the calls that were recorded,
	// such as AssertNumberOfCalls. All others are stated before the call.
	Afterwards bool
	// Inspects is set where the test reads the arguments that were recorded.
	Inspects bool
}

// Enforced reports whether the test fails, with no further call, if the method is not
// called. It is true for gomock alone, and also where the count is unknown.
func (e *Expectation) Enforced() bool {
	return e.Library == Gomock && (e.Count.Min > 0 || e.Count.Unknown)
}

// A Library is a way to write mocks.
type Library int

// The libraries.
const (
	Gomock  Library = iota + 1
	Testify         // mockery's mocks too
	Counterfeiter
	Moq
	Sqlmock
	Pgxmock
)

// SQL reports whether the library stands in for a database.
func (l Library) SQL() bool { return l == Sqlmock || l == Pgxmock }

// Spy reports whether the library only records calls, and leaves all checks to the test.
func (l Library) Spy() bool { return l == Counterfeiter || l == Moq }

// A Mock is a test double, as the test spells it in one place.
type Mock struct {
	Expr   ast.Expr     // without EXPECT() or .Mock
	Object types.Object // the variable or field that Expr names, or nil
	Type   types.Type   // the type with the mocked methods; nil if it cannot be found
}

// An Argument says what one parameter must be.
type Argument struct {
	Expr    ast.Expr
	Param   *types.Var // nil if the signature is unknown
	Match   Match
	Operand ast.Expr // the value, type name or length; nil for Anything and Custom
}

// A Match is a way to compare an argument.
type Match int

// The ways to match.
const (
	Equal    Match = iota // a bare value, or Eq
	Anything              // a wildcard
	TypeName              // AnythingOfType
	TypeOf                // AssignableToTypeOf, IsType
	Length                // Len
	Custom                // any other matcher
)

// Unlimited is the Max of a count without one.
const Unlimited = math.MaxInt

// A Count is how often a method may be called, provided that the mock is verified.
type Count struct {
	Min, Max int
	Written  ast.Node // what states it; nil for the library's default
	Unknown  bool     // it is no constant, or code elsewhere may change it
}

// A Verification checks that all of a mock's expectations were met.
type Verification struct {
	Call *ast.CallExpr // AssertExpectations, ExpectationsWereMet
	Mock Mock
}
