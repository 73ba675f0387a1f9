package assertions

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/prose"
)

// sameness says that comparing a thing with itself, or with its twin, is the point of a test.
var sameness = vocabulary(
	`(non|in)?determinis\w+`, `stab(le|ility)`, `identi(ty|cal)`, `cach\w+`, `memoi[sz]\w+`, `intern(s|ed|ing)?`, `singleton`,
	`idempoten\w+`, `consisten\w+`, `reproduc\w+`, `repeat\w*`, `twice`, `reflexiv\w+`, `itself`, `self`, `same`,
	`equal(s|ity)`, `compar(able|ability|ison)`, `hash\w*`,
)

// comparing names the methods whose tests compare a value with itself.
var comparing = compile(`\b(equal|compare|cmp|eq)\b|\bis(\n|$)`)

func (s *source) testsSameness(c *checks.Check) bool {
	return s.speaksOf(c.At, sameness) || comparing.matches(s.titles(c.At)) || slices.ContainsFunc(c.Message, func(e ast.Expr) bool {
		text, _ := s.Inventory.Text(e)
		return sameness.matches(prose.Spaced(text))
	})
}

// reflexive reports whether a check passes when both sides are the same.
func reflexive(c *checks.Check) bool {
	switch c.Relation {
	case checks.Equal, checks.Equivalent, checks.Contains, checks.ErrorIs:
		return !c.Negated
	case checks.Less, checks.Greater:
		return c.Negated
	default:
		return false
	}
}

func (s *source) selfComparison(c *checks.Check) fault {
	if !reflexive(c) || !s.same(s.unaliased(c.Got), s.unaliased(c.Want)) || !s.pure(c.Got) || s.info.Types[c.Got].Value != nil {
		return fault{}
	}
	t := s.info.TypeOf(c.Got)
	_, literal := ast.Unparen(c.Got).(*ast.CompositeLit)
	// With ==, a NaN differs from itself, and an interface may hold one or panic.
	if c.By == nil && !equalsItself(t) || literal {
		return fault{}
	}
	if c.Relation == checks.Contains && !isBasic(t, types.IsString) || s.testsSameness(c) {
		return fault{}
	}
	return fault{show(c.Got) + " is compared with itself", "put the actual value on one side and the expected value on the other"}
}

// unaliased follows want := got, where neither can change.
func (s *source) unaliased(e ast.Expr) ast.Expr {
	value := s.checks.Only(s.checks.Variable(e))
	if value != nil && s.checks.Only(s.checks.Variable(value)) != nil && isBasic(s.info.TypeOf(e), types.IsConstType) {
		return value
	}
	return e
}

func equalsItself(t types.Type) bool {
	if fields, ok := t.Underlying().(*types.Struct); ok {
		return !slices.ContainsFunc(slices.Collect(fields.Fields()), func(f *types.Var) bool { return !equalsItself(f.Type()) })
	}
	return isBasic(t, types.IsInteger|types.IsString|types.IsBoolean) || isPointer(t)
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

// ownExpectation finds want := f(x), got := f(x).
func (s *source) ownExpectation(c *checks.Check) fault {
	if !isEquality(c) {
		return fault{}
	}
	first, callee := s.callee(s.checks.Origin(c.Want))
	second, _ := s.callee(s.checks.Origin(c.Got))
	fn, ok := callee.(*types.Func)
	if !ok || second == nil || first == second || !s.same(first, second) || s.result(c.Want) != s.result(c.Got) || s.inTestFiles(fn) {
		return fault{}
	}
	// Two variables called a and b, or first and second, are twins on purpose.
	inline := first == ast.Unparen(c.Want) && second == ast.Unparen(c.Got) && len(first.Args) > 0
	if !inline && !expected(s.checks.Variable(c.Want)) && !expected(s.checks.Variable(c.Got)) {
		return fault{}
	}
	identity := c.By == nil || c.By.Name() == "Same" || c.By.Name() == "BeIdenticalTo"
	if identity && !plain(s.info.TypeOf(c.Got)) || !s.repeatable(first) || s.testsSameness(c) || sameness.matches(prose.Spaced(fn.Name())) {
		return fault{}
	}
	if s.actsBetween(c, min(first.End(), second.End()), c.At.Node().Pos(), first, second) {
		return fault{}
	}
	return fault{"the expected value is made by the call under test, " + show(first), writeItOut}
}

// ownColumn finds a table whose every expected value is made by the call that the loop tests: {in: 1, want: f(1)}.
func (s *source) ownColumn(c *checks.Check) fault {
	if !isEquality(c) {
		return fault{}
	}
	for _, sides := range [][2]ast.Expr{{c.Want, c.Got}, {c.Got, c.Want}} {
		call, callee := s.callee(s.checks.Origin(sides[1]))
		if _, declared := callee.(*types.Func); !declared || s.inTestFiles(callee) || len(call.Args) == 0 || checks.Receiver(s.info, call) != nil {
			continue
		}
		col := s.column(sides[0])
		if col == nil || len(col.values) == 0 || slices.ContainsFunc(col.values, func(want ast.Expr) bool { return !s.callsAsRow(want, call) }) {
			continue
		}
		if s.repeatable(call) && !s.testsSameness(c) {
			return fault{"each " + col.field.Name() + " is made by the call under test, " + show(call.Fun), writeItOut}
		}
	}
	return fault{}
}

// callsAsRow reports whether a row's value is a loop's call, with that row's fields written out.
func (s *source) callsAsRow(value ast.Expr, loop *ast.CallExpr) bool {
	call, _ := s.callee(value)
	if call == nil || !s.same(call.Fun, loop.Fun) {
		return false
	}
	var row []ast.Expr
	for lit := range s.cursor(value).Enclosing((*ast.CompositeLit)(nil)) {
		row = s.fields(lit.Node().(*ast.CompositeLit))
		break
	}
	return slices.EqualFunc(call.Args, loop.Args, func(written, arg ast.Expr) bool {
		if col := s.column(arg); col != nil {
			i := slices.Index(col.table.columns, col)
			return i < len(row) && (row[i] == nil && s.zero(written) || row[i] != nil && s.same(written, row[i]))
		}
		return s.same(written, arg)
	})
}

func isEquality(c *checks.Check) bool {
	return !c.Negated && (c.Relation == checks.Equal || c.Relation == checks.Equivalent)
}

const writeItOut = "write the expected value out, or work it out in another way"

// result returns which of a call's results a variable was given.
func (s *source) result(e ast.Expr) int {
	if mentions := s.checks.Mentions(s.checks.Variable(e)); len(mentions) > 0 {
		if _, several := s.info.TypeOf(s.checks.Origin(e)).(*types.Tuple); several {
			_, i := mentions[0].ParentEdge()
			return i
		}
	}
	return 0
}

// repeatable reports whether nothing that a call is given has a state that it could use up.
func (s *source) repeatable(call *ast.CallExpr) bool {
	if receiver := checks.Receiver(s.info, call); receiver != nil {
		_, callee := s.callee(call)
		if !s.pure(receiver) || !plain(callee.Type().(*types.Signature).Recv().Type()) {
			return false
		}
	}
	return !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		switch t := s.info.TypeOf(arg); t.Underlying().(type) {
		case *types.Interface, *types.Chan, *types.Signature, *types.Pointer:
			return types.TypeString(t, nil) != "context.Context"
		}
		return !s.pure(arg)
	})
}

// actsBetween reports whether a check's function, between two positions, may change something:
// by any assignment, or by a call other than a check and the given ones.
func (s *source) actsBetween(c *checks.Check, from, to token.Pos, but ...*ast.CallExpr) bool {
	fn := function(c.At)
	if from < fn.Node().Pos() {
		return true
	}
	steps := s.steps.Get(fn, func(fn inspector.Cursor) []inspector.Cursor {
		return slices.Collect(fn.Preorder((*ast.CallExpr)(nil), (*ast.AssignStmt)(nil), (*ast.IncDecStmt)(nil), (*ast.SendStmt)(nil)))
	})
	first := sort.Search(len(steps), func(i int) bool { return steps[i].Node().Pos() >= from })
	for _, at := range steps[first:] {
		if at.Node().Pos() >= to {
			break
		}
		if s.acts(at, but) {
			return true
		}
	}
	for loop := range c.At.Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)) {
		return loop.Node().Pos() > from
	}
	return false
}

func (s *source) acts(at inspector.Cursor, but []*ast.CallExpr) bool {
	switch n := at.Node().(type) {
	case *ast.AssignStmt:
		return n.Tok != token.DEFINE && !slices.ContainsFunc(but, func(call *ast.CallExpr) bool { return n.Rhs[0] == call })
	case *ast.CallExpr:
		_, callee := s.callee(n)
		return !s.inert(n) && !slices.Contains(but, n) && !s.checking(n, callee)
	}
	return true
}

// checking reports whether a call only compares, reports or logs.
func (s *source) checking(call *ast.CallExpr, callee types.Object) bool {
	if callee == nil {
		return false
	}
	if inventory.IsRunner(callee) {
		return checks.FailsTest(callee.Name()) || slices.Contains([]string{"Log", "Logf", "Helper"}, callee.Name())
	}
	if checks.IsGomega(packageOf(callee)) || s.compares(call, callee) {
		return !strings.HasPrefix(callee.Name(), "Eventually") && !strings.HasPrefix(callee.Name(), "Consistently")
	}
	return slices.ContainsFunc(s.checks.In(call), func(c *checks.Check) bool { return c.Call == call && c.Relation != checks.Other })
}
