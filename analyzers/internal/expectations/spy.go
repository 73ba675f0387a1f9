package expectations

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
)

// spy adds an expectation for counterfeiter or moq, which by themselves allow any number of calls.
func (r *reader) spy(library Library, at inspector.Cursor, mock Mock, method string) *Expectation {
	e := r.add(library, at, mock, method)
	e.Count.Max = Unlimited
	return e
}

// stubField reads fake.MStub = f and &Mock{MFunc: f}, given any identifier.
func (r *reader) stubField(name inspector.Cursor) {
	field, ok := r.info.Uses[name.Node().(*ast.Ident)].(*types.Var)
	if !ok || !field.IsField() {
		return
	}
	if _, ok := field.Type().(*types.Signature); !ok {
		return
	}
	var mock Mock
	var stub ast.Expr
	switch parent := name.Parent(); name.ParentEdgeKind() {
	case edge.KeyValueExpr_Key:
		mock, stub = r.mock(parent.Parent().Node().(ast.Expr)), parent.Node().(*ast.KeyValueExpr).Value
	case edge.SelectorExpr_Sel:
		mock = r.mock(parent.Node().(*ast.SelectorExpr).X)
		stub, _ = checks.Assigned(parent)
	default:
	}
	if stub == nil {
		return
	}
	if method, ok := counterfeiterMethod(mock.Type, field.Name(), "Stub"); ok {
		r.stubFunction(r.spy(Counterfeiter, name, mock, method), stub)
	} else if method, ok := moqMethod(mock.Type, field.Name(), "Func"); ok {
		r.stubFunction(r.spy(Moq, name, mock, method), stub)
	}
}

// stubFunction records a stub, and what it asserts about its own parameters.
func (r *reader) stubFunction(e *Expectation, stub ast.Expr) {
	e.Actions = []ast.Expr{stub}
	literal, ok := r.checks.Origin(stub).(*ast.FuncLit)
	if !ok {
		return
	}
	params := r.info.TypeOf(literal).(*types.Signature).Params()
	for i := range params.Len() {
		for _, use := range r.checks.Mentions(params.At(i)) {
			r.assertedArgument(e, use, i)
		}
	}
}

// recordedCalls reads what the test does with a slice that holds one struct of arguments per call.
func (r *reader) recordedCalls(e *Expectation, calls inspector.Cursor) {
	e.Afterwards = true
	for _, use := range r.uses(calls) {
		parent := use.Parent()
		if call, ok := parent.Node().(*ast.CallExpr); ok && r.calleeName(call) == "len" {
			r.assertedCount(e, parent)
			continue
		}
		if check, want := r.comparison(use); check != nil && check.Relation == checks.Len {
			e.Count = r.exactly(check.At.Node(), want)
		} else if check != nil && check.Relation == checks.Empty {
			e.Count = Count{Written: check.At.Node()}
		} else {
			e.Inspects = true
		}
		if use.ParentEdgeKind() == edge.IndexExpr_X {
			r.recordedCall(e, parent)
		}
	}
}

func (r *reader) recordedCall(e *Expectation, call inspector.Cursor) {
	for _, use := range r.uses(call) {
		if selector, ok := use.Parent().Node().(*ast.SelectorExpr); ok && r.info.Selections[selector] != nil {
			r.assertedArgument(e, use.Parent(), r.info.Selections[selector].Index()[0])
		}
	}
}

// assertedCount records the number that the test compares a number of calls with.
func (r *reader) assertedCount(e *Expectation, count inspector.Cursor) {
	for _, use := range r.uses(count) {
		switch check, want := r.comparison(use); {
		case check == nil:
		case check.Relation == checks.Empty:
			e.Count = Count{Written: check.At.Node()}
		default:
			e.Count = r.exactly(check.At.Node(), want)
		}
	}
}

// assertedArgument records the value that the test compares the argument for parameter i with.
func (r *reader) assertedArgument(e *Expectation, argument inspector.Cursor, i int) {
	for _, use := range r.uses(argument) {
		if check, want := r.comparison(use); want != nil && check.Relation != checks.Len {
			e.Args = append(e.Args, Argument{Expr: want, Param: parameter(e.Signature, i), Match: Equal, Operand: want})
		}
	}
}

// uses returns an expression, or else the uses of the variable that holds it and nothing else.
func (r *reader) uses(value inspector.Cursor) []inspector.Cursor {
	if kind, i := value.ParentEdge(); kind == edge.AssignStmt_Rhs {
		if v := r.checks.Variable(value.Parent().Node().(*ast.AssignStmt).Lhs[i]); r.checks.Only(v) != nil {
			return r.checks.Mentions(v)[1:]
		}
	}
	return []inspector.Cursor{value}
}

// comparison returns the check that demands an exact value or length of an expression,
// and what it demands: nil if that is "empty".
func (r *reader) comparison(value inspector.Cursor) (*checks.Check, ast.Expr) {
	check := r.checks.Around(value)
	if check == nil || check.Negated {
		return nil, nil
	}
	switch node := value.Node(); check.Relation {
	case checks.Equal, checks.Equivalent, checks.Len, checks.Empty:
		if ast.Unparen(check.Got) == node {
			return check, check.Want
		}
		if ast.Unparen(check.Want) == node && check.Relation != checks.Len {
			return check, check.Got
		}
	default:
	}
	return nil, nil
}
