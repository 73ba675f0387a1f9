package assertions

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/facts"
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
		text, _ := s.text(e)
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
	if !reflexive(c) || !s.same(c.Got, c.Want) || !s.pure(c.Got) || s.info.Types[c.Got].Value != nil {
		return fault{}
	}
	t := s.info.TypeOf(c.Got)
	_, literal := ast.Unparen(c.Got).(*ast.CompositeLit)
	// With ==, a NaN differs from itself, and an interface may hold one or panic.
	if c.By == nil && !isBasic(t, types.IsInteger|types.IsString|types.IsBoolean) && !isPointer(t) || literal {
		return fault{}
	}
	if c.Relation == checks.Contains && !isBasic(t, types.IsString) || s.testsSameness(c) {
		return fault{}
	}
	return fault{show(c.Got) + " is compared with itself", "put the actual value on one side and the expected value on the other"}
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

// ownExpectation finds want := f(x), got := f(x).
func (s *source) ownExpectation(c *checks.Check) fault {
	if c.Negated || c.Relation != checks.Equal && c.Relation != checks.Equivalent {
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
	return fault{"the expected value is made by the call under test, " + show(first), "write the expected value out, or work it out in another way"}
}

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
	for at := range fn.Preorder((*ast.CallExpr)(nil), (*ast.AssignStmt)(nil), (*ast.IncDecStmt)(nil), (*ast.SendStmt)(nil)) {
		if n := at.Node(); n.Pos() >= from && n.Pos() < to && s.acts(at, but) {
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

var (
	writeFile = []string{"os.WriteFile", "io/ioutil.WriteFile"}
	readFile  = []string{"os.ReadFile", "io/ioutil.ReadFile"}
)

func (s *source) rewrittenGolden(c *checks.Check) fault {
	if c.Negated || c.Relation != checks.Equal && c.Relation != checks.Equivalent {
		return fault{}
	}
	for _, sides := range [][2]ast.Expr{{c.Want, c.Got}, {c.Got, c.Want}} {
		read, callee := s.callee(s.content(sides[0]))
		if callee == nil || !slices.Contains(readFile, facts.Name(callee)) || s.underTest(callee) {
			continue
		}
		for write, at := range nodes[*ast.CallExpr](function(c.At)) {
			if _, callee := s.callee(write); callee == nil || !slices.Contains(writeFile, facts.Name(callee)) || write.Pos() > read.Pos() || s.underTest(callee) {
				continue
			}
			if len(write.Args) == 3 && s.same(write.Args[0], read.Args[0]) && s.same(s.content(write.Args[1]), s.content(sides[1])) &&
				s.alwaysBefore(at, c.At) && !s.actsBetween(c, write.End(), read.Pos()) {
				return fault{
					show(read.Args[0]) + " is rewritten with the actual value just before it is compared",
					"write the file only when a flag such as -update is set",
				}
			}
		}
	}
	return fault{}
}

// content follows variables and conversions to where some bytes or text came from.
func (s *source) content(e ast.Expr) ast.Expr {
	for {
		next := s.unconverted(s.checks.Origin(e))
		if next == e {
			return e
		}
		e = next
	}
}

// alwaysBefore reports whether nothing but a constant can keep an earlier node from running when a later one does.
func (s *source) alwaysBefore(earlier, later inspector.Cursor) bool {
	shared := checks.Guards(later)
	return function(earlier) == function(later) && !slices.ContainsFunc(checks.Guards(earlier), func(g checks.Guard) bool {
		if g.Cond == nil {
			return true
		}
		value := s.info.Types[g.Cond].Value
		return !slices.Contains(shared, g) && (value == nil || (value.String() == "true") != g.Holds)
	})
}
