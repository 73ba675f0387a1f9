package assertions

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/internal/facts"
)

// aboutDoubles says that the mock or fake is itself what a test is about.
var aboutDoubles = vocabulary(`mock\w*`, `fakes?`)

// ownStub finds a check of what the test told a stub to return.
func (s *source) ownStub(c *checks.Check) fault {
	if c.Relation == checks.Nil && !c.Negated {
		return fault{} // The check of the value stands for that of the error.
	}
	for _, side := range []ast.Expr{c.Got, c.Want} {
		if side == nil {
			continue
		}
		call, callee := s.callee(s.checks.Origin(side))
		method, ok := callee.(*types.Func)
		if !ok || s.underTest(method) {
			continue
		}
		other := map[ast.Expr]ast.Expr{c.Got: c.Want, c.Want: c.Got}[side]
		stub := s.checks.Variable(checks.Receiver(s.info, call))
		if stub == nil || !s.onlyStubbed(stub) || other != nil && !s.pure(s.checks.Origin(other)) {
			continue
		}
		if s.answers(stub, method, call) || s.handWritten(stub, method) && !aboutDoubles.matches(s.titles(c.At)) {
			return fault{
				fmt.Sprintf("%s returns what the test itself set up, with no code under test in between", show(call.Fun)),
				fmt.Sprintf("give %s to the code under test, and check what that returns", stub.Name()),
			}
		}
	}
	return fault{}
}

// onlyStubbed reports whether a variable is a function's own, and never leaves it.
func (s *source) onlyStubbed(v *types.Var) bool {
	return v.Kind() == types.LocalVar && !slices.ContainsFunc(s.checks.Mentions(v), func(mention inspector.Cursor) bool {
		_, assigned := checks.Assigned(mention)
		return role(mention) != edge.SelectorExpr_X && (!assigned || role(mention) == edge.UnaryExpr_X)
	})
}

// answers reports whether a library's mock was given a fixed answer for a call.
func (s *source) answers(mock *types.Var, method *types.Func, call *ast.CallExpr) bool {
	if named := facts.Named(mock.Type()); named == nil || s.underTest(named.Obj()) {
		return false
	}
	found := false
	if s.stubs == nil {
		s.stubs = map[types.Object][]*expectations.Expectation{}
		for _, e := range s.mocks.All {
			s.stubs[e.Mock.Object] = append(s.stubs[e.Mock.Object], e)
		}
	}
	for _, e := range s.stubs[mock] {
		if e.Method == method.Name() && !e.Afterwards && e.Chain.Pos() < call.Pos() {
			if found || len(e.Returns) == 0 || len(e.Actions) > 0 || s.underTestMock(e) {
				return false // Which of several answers comes is worth a check.
			}
			found = true
		}
	}
	return found
}

// underTestMock reports whether the package under test is the mock library.
func (s *source) underTestMock(e *expectations.Expectation) bool {
	_, callee := s.callee(e.Call)
	return s.underTest(callee)
}

// handWritten reports whether a method of the test files only returns a part of a value that is written out.
func (s *source) handWritten(stub *types.Var, method *types.Func) bool {
	body := s.Inventory.Declared(method).Block
	value := s.checks.Only(stub)
	if !s.inTestFiles(method) || body == nil || len(body.List) != 1 || value == nil || !s.pure(value) {
		return false
	}
	ret, ok := body.List[0].(*ast.ReturnStmt)
	if !ok || slices.ContainsFunc(ret.Results, func(e ast.Expr) bool {
		return !s.pure(e) || contains(e, func(*ast.BinaryExpr) bool { return true })
	}) {
		return false
	}
	// Any other method or field might tie the stub to the code under test.
	return !slices.ContainsFunc(s.checks.Mentions(stub)[1:], func(mention inspector.Cursor) bool {
		sel, ok := mention.Parent().Node().(*ast.SelectorExpr)
		return !ok || s.info.Uses[sel.Sel] != method
	}) && !contains(value, func(id *ast.Ident) bool {
		v, ok := s.info.Uses[id].(*types.Var)
		return ok && !v.IsField() && !plain(v.Type())
	})
}

func (s *source) notCalledWithoutArguments() {
	for _, e := range s.mocks.All {
		_, callee := s.callee(e.Call)
		if callee == nil || callee.Name() != "AssertNotCalled" || len(e.Args) > 0 || e.Signature == nil || e.Call.Ellipsis.IsValid() {
			continue
		}
		required := e.Signature.Params().Len()
		if e.Signature.Variadic() {
			required--
		}
		if required > 0 && s.recordsArguments(e) {
			s.report(e.Call,
				fmt.Sprintf("this check cannot fail: it looks for a call of %s with no arguments, and %[1]s takes %d", e.Method, required),
				fmt.Sprintf("write %s(%s, %q%s)", show(e.Call.Fun), show(e.Call.Args[0]), e.Method, strings.Repeat(", mock.Anything", required)))
		}
	}
}

// recordsArguments is false for a hand-written method that calls m.Called() with none.
func (s *source) recordsArguments(e *expectations.Expectation) bool {
	obj, _, _ := types.LookupFieldOrMethod(e.Mock.Type, true, s.Pkg, e.Method)
	method, ok := obj.(*types.Func)
	if !ok || s.Inventory.Declared(method).Block == nil {
		return true
	}
	return !contains(s.Inventory.Declared(method).Block, func(call *ast.CallExpr) bool {
		_, callee := s.callee(call)
		return callee != nil && callee.Name() == "Called" && len(call.Args) == 0
	})
}
