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
	return e.verdicts.Get(methodIn{s, identify(s, e.Mock), e.Method}, func(methodIn) bool { return e.findVerification(s) })
}

func (e subject) findVerification(s *scene.Scene) bool {
	origins := s.Origins(e.Mock.Expr)
	if len(origins) == 0 || slices.ContainsFunc(origins, func(o scene.Origin) bool { return !e.isBare(o) }) {
		return true
	}
	if slices.ContainsFunc(origins, s.Outlives) && slices.ContainsFunc(expectations.Of(e.pass.Pass).Verifications, e.sameVariable) {
		return true
	}
	s = s.Shared(e.Mock.Expr)
	for range e.rosters.Get(s, newRoster).verifications.about(s, e.Mock) {
		return true
	}
	return len(e.peers(s, e.Method).afterwards)+len(e.peers(s, "").afterwards) > 0 || e.escapes(s)
}

func (e subject) sameVariable(v expectations.Verification) bool {
	return v.Mock.Object == e.Mock.Object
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
	l := e.leaks.Get(s, e.findLeaks)
	return l.all || l.types[typeName(e.Mock.Type)] || slices.ContainsFunc(s.Origins(e.Mock.Expr), func(o scene.Origin) bool { return l.origins[o.Identity()] })
}

// leaks are the mocks of a scene that escape.
type leaks struct {
	all     bool
	types   map[string]bool
	origins map[scene.Origin]bool
}

func (e subject) findLeaks(s *scene.Scene) leaks {
	l := leaks{types: map[string]bool{}, origins: map[scene.Origin]bool{}}
	for _, at := range s.Nodes {
		selector, ok := at.Node().(*ast.SelectorExpr)
		if !ok {
			continue
		}
		call, _ := at.Parent().Node().(*ast.CallExpr)
		switch selector.Sel.Name {
		case "Calls", "ExpectedCalls", "AssertExpectations", "ExpectationsWereMet", "AssertCalled":
			if (call == nil || call.Fun != selector) && !isStore(at.Parent().Node(), selector) {
				l.add(s, selector.X)
			}
		}
	}
	for _, c := range s.Checks {
		if c.Form == checks.Helper && !e.inTestFile(c.Callee) && !isMockLibrary(c.Callee.Pkg()) {
			for _, operand := range c.Operands {
				l.addHeld(s, operand, e.pass.TypesInfo.TypeOf(operand))
			}
		}
	}
	return l
}

// isStore recognises m.Calls = nil, which resets a mock.
func isStore(parent ast.Node, target ast.Expr) bool {
	assignment, ok := parent.(*ast.AssignStmt)
	return ok && slices.Contains(assignment.Lhs, target)
}

// addHeld notes the mocks that a value may be, or have as a slice or struct.
func (l *leaks) addHeld(s *scene.Scene, expr ast.Expr, t types.Type) {
	if t == nil {
		return
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	switch t := t.Underlying().(type) {
	case *types.Slice:
		l.all = l.all || types.IsInterface(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			l.types[typeName(field.Type())] = true
		}
	}
	l.add(s, expr)
}

func (l *leaks) add(s *scene.Scene, expr ast.Expr) {
	for _, o := range s.Origins(expr) {
		l.origins[o.Identity()] = true
	}
}
