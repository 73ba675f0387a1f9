package mocks

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/internal/facts"
	"testlint/analyzers/mocks/internal/scene"
)

// verified reports whether anything may fail the test if the call never comes.
func (e subject) verified(s *scene.Scene) bool {
	origins := s.Origins(e.Mock.Expr)
	if len(origins) == 0 || slices.ContainsFunc(origins, func(o scene.Origin) bool { return !e.isBare(o) }) {
		return true
	}
	if slices.ContainsFunc(origins, s.Outlives) && slices.ContainsFunc(expectations.Of(e.pass.Pass).Verifications, e.sameVariable) {
		return true
	}
	s = s.Shared(e.Mock.Expr)
	return slices.ContainsFunc(s.Verifications, func(v expectations.Verification) bool { return e.sameMock(s, v.Mock) }) ||
		slices.ContainsFunc(s.Expectations, func(other *expectations.Expectation) bool { return e.assertedBy(s, other) }) ||
		e.escapes(s)
}

func (e subject) sameVariable(v expectations.Verification) bool {
	return v.Mock.Object == e.Mock.Object
}

func (e subject) assertedBy(s *scene.Scene, other *expectations.Expectation) bool {
	return other.Afterwards && (other.Method == e.Method || other.Method == "") && e.sameMock(s, other.Mock)
}

var sqlConstructor = regexp.MustCompile(`(go-sqlmock|pgxmock)(/v\d+|\.v\d+)?\.New\w*$`)

// isBare reports whether an origin makes a mock that cannot verify itself at clean-up.
func (e subject) isBare(o scene.Origin) bool {
	if e.Library.SQL() {
		return sqlConstructor.MatchString(e.calleeOf(o.Expr))
	}
	if named := facts.Named(e.Mock.Type); named == nil || !embedsMock(named) {
		return false
	}
	switch expr := o.Expr.(type) {
	case nil:
		return isZeroMock(o) && e.inTestFile(o.Holder)
	case *ast.CompositeLit:
		return true
	case *ast.CallExpr:
		// A constructor that is given nothing has no test to fail.
		return e.calleeOf(expr) == "new" || len(expr.Args) == 0 && checks.Receiver(e.pass.TypesInfo, expr) == nil && facts.Named(e.pass.TypesInfo.TypeOf(expr)) != nil
	}
	return false
}

// escapes reports whether the test may verify the mock in a way that cannot be followed: it reads
// the mock's record, passes a verifying method on, or gives mock and test to another package.
func (e subject) escapes(s *scene.Scene) bool {
	for _, at := range s.Nodes {
		selector, ok := at.Node().(*ast.SelectorExpr)
		if !ok {
			continue
		}
		call, _ := at.Parent().Node().(*ast.CallExpr)
		switch selector.Sel.Name {
		case "Calls", "ExpectedCalls", "AssertExpectations", "ExpectationsWereMet", "AssertCalled":
			if (call == nil || call.Fun != selector) && !isStore(at.Parent().Node(), selector) && s.Same(selector.X, e.Mock.Expr) {
				return true
			}
		}
	}
	return slices.ContainsFunc(s.Checks, func(c *checks.Check) bool {
		return c.Form == checks.Helper && !e.inTestFile(c.Callee) && !isMockLibrary(c.Callee.Pkg()) &&
			slices.ContainsFunc(c.Operands, func(operand ast.Expr) bool { return e.mayHold(s, operand) })
	})
}

// isStore recognises m.Calls = nil, which resets a mock.
func isStore(parent ast.Node, target ast.Expr) bool {
	assignment, ok := parent.(*ast.AssignStmt)
	return ok && slices.Contains(assignment.Lhs, target)
}

// mayHold reports whether a value is the mock, or a slice or struct that can have it.
func (e subject) mayHold(s *scene.Scene, expr ast.Expr) bool {
	t := e.pass.TypesInfo.TypeOf(expr)
	if t == nil {
		return false
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	switch t := t.Underlying().(type) {
	case *types.Slice:
		if types.IsInterface(t.Elem()) {
			return true
		}
	case *types.Struct:
		if slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return typeName(f.Type()) == typeName(e.Mock.Type) }) {
			return true
		}
	}
	return s.Same(expr, e.Mock.Expr)
}
