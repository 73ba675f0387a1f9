package expectations

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"testlint/analyzers/internal/facts"
)

func isTestify(pkg *types.Package) bool {
	return pkg != nil && pkg.Path() == "github.com/stretchr/testify/mock"
}

// testify reads m.On("Method", args) and the Assert methods.
func (r *reader) testify(call site) {
	if !isTestify(call.callee.Pkg()) {
		return
	}
	switch call.callee.Name() {
	case "On":
		if e := r.testifyNamed(call, call.Args); e != nil {
			r.testifyStub(e, call, call.Args[1:])
		}
	case "AssertCalled":
		r.testifyAssertion(call, Count{Min: 1, Max: Unlimited})
	case "AssertNotCalled":
		r.testifyAssertion(call, Count{Written: call.CallExpr})
	case "AssertNumberOfCalls":
		if e := r.testifyNamed(call, call.Args[1:]); e != nil {
			e.Afterwards, e.Count = true, r.exactly(call.CallExpr, call.Args[2])
		}
	}
}

// testifyNamed adds an expectation whose method is named by the first of the arguments.
// Method stays empty if that is no constant.
func (r *reader) testifyNamed(call site, args []ast.Expr) *Expectation {
	if len(args) == 0 || call.receiver == nil {
		return nil
	}
	method, _ := r.inv.Text(args[0])
	return r.add(Testify, call.cursor, r.testifyMock(call.receiver), method)
}

// testifyMock finds the mock at the start of m.On(…).Return(…).On(…).
func (r *reader) testifyMock(receiver ast.Expr) Mock {
	if call, ok := ast.Unparen(receiver).(*ast.CallExpr); ok && isCall(r.info.TypeOf(call), isTestify) {
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok && r.info.Selections[selector] != nil {
			return r.testifyMock(selector.X)
		}
	}
	return r.mock(receiver)
}

func (r *reader) testifyAssertion(call site, count Count) {
	if e := r.testifyNamed(call, call.Args[1:]); e != nil {
		e.Afterwards, e.Count = true, count
		r.arguments(e, call, call.Args[2:], (*reader).testifyMatch)
	}
}

func (r *reader) testifyStub(e *Expectation, call site, args []ast.Expr) {
	e.Count = Count{Min: 1, Max: Unlimited}
	r.arguments(e, call, args, (*reader).testifyMatch)
	r.follow(e, call, (*reader).testifyLink)
}

func (r *reader) testifyLink(e *Expectation, call site) bool {
	count := Count{Written: call.CallExpr}
	switch call.callee.Name() {
	case "On":
		return false
	case "Return":
		e.Returns = call.Args
	case "Run", "RunAndReturn", "Panic":
		e.Actions = append(e.Actions, call.Args...)
	case "NotBefore":
		e.Order = call.CallExpr
	case "Maybe", "Unset":
		e.Count.Min = 0
	case "Once":
		count.Min, count.Max = 1, 1
		e.Count.set(count)
	case "Twice":
		count.Min, count.Max = 2, 2
		e.Count.set(count)
	case "Times":
		if count = r.exactly(call.CallExpr, call.Args[0]); count.Max == 0 { // Here zero lifts the limit.
			count.Min, count.Max = 1, Unlimited
		}
		e.Count.set(count)
	}
	return true
}

func (r *reader) testifyMatch(arg ast.Expr) (Match, ast.Expr) {
	if text, _ := r.inv.Text(r.checks.Origin(arg)); text == "mock.Anything" { // the constant's value
		return Anything, nil
	}
	if call, ok := r.checks.Origin(arg).(*ast.CallExpr); ok {
		if fn := typeutil.Callee(r.info, call); fn != nil && isTestify(fn.Pkg()) {
			switch fn.Name() {
			case "AnythingOfType", "AnythingOfTypeArgument":
				return TypeName, call.Args[0]
			case "IsType":
				return TypeOf, call.Args[0]
			}
		}
	}
	if named := facts.Named(r.info.TypeOf(arg)); named != nil && isTestify(named.Obj().Pkg()) {
		return Custom, nil
	}
	return Equal, arg
}
