package checks

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"testlint/analyzers/internal/facts"
)

// IsGomega reports whether an import path is one of Gomega's, or of its copy without dependencies.
// Gomega can fail a test that it was never given.
func IsGomega(path string) bool {
	return strings.HasPrefix(path, "github.com/onsi/gomega") || strings.HasPrefix(path, "github.com/bsm/gomega")
}

func fromGomega(obj types.Object) bool { return IsGomega(pathOf(obj)) }

// gomegaShapes are the matchers. The actual value counts as their first argument.
var gomegaShapes = map[string]shape{
	"BeTrue":           unary(True),
	"BeFalse":          unary(True).not(),
	"BeNil":            unary(Nil),
	"Succeed":          unary(Nil),
	"HaveOccurred":     unary(Nil).not(),
	"BeEmpty":          unary(Empty),
	"BeZero":           unary(Empty),
	"Equal":            gotFirst(Equal),
	"BeIdenticalTo":    gotFirst(Equal),
	"BeEquivalentTo":   gotFirst(Equivalent),
	"BeComparableTo":   gotFirst(Equivalent),
	"MatchJSON":        gotFirst(Equivalent),
	"MatchYAML":        gotFirst(Equivalent),
	"HaveLen":          gotFirst(Len),
	"ContainSubstring": gotFirst(Contains),
	"HavePrefix":       gotFirst(Contains),
	"HaveSuffix":       gotFirst(Contains),
	"MatchError":       gotFirst(ErrorText),
}

// AwaitsMatcher reports whether a value of this type, the result of Expect(x)
// or Eventually(f), checks nothing until it is given a matcher.
func AwaitsMatcher(t types.Type) bool {
	named := facts.Named(t)
	return named != nil && fromGomega(named.Obj()) && strings.HasSuffix(named.Obj().Name(), "Assertion")
}

// gomega recognises Expect(x).To(matcher) and its kin.
func (r *reader) gomega(c *Check) bool {
	name, subject := c.Callee.Name(), Receiver(r.info, c.Call)
	if !fromGomega(c.Callee) || subject == nil || len(c.Call.Args) == 0 || !slices.Contains([]string{"To", "Should", "ToNot", "NotTo", "ShouldNot"}, name) {
		return false
	}
	matcher := c.Call.Args[0]
	c.Operands, c.Message = []ast.Expr{subject, matcher}, c.Call.Args[1:]

	start, callee := r.called(subject)
	if !fromGomega(callee) || len(start.Args) == 0 {
		return true
	}
	actual := start.Args
	switch callee.Name() {
	case "ExpectWithOffset":
		actual = actual[1:]
	case "Expect", "Ω":
	default: // Eventually polls, so what it is given is not the value that it compares.
		return true
	}
	c.Handle, c.Operands = Receiver(r.info, start), append(slices.Clone(actual), matcher)
	if len(actual) == 1 {
		if c.Claim = r.matched(actual[0], matcher); strings.Contains(name, "Not") {
			c.Claim = c.not()
		}
	}
	return true
}

func (r *reader) matched(actual, matcher ast.Expr) Claim {
	call, callee := r.called(matcher)
	if !fromGomega(callee) {
		return Claim{Got: actual}
	}
	if callee.Name() == "Not" {
		return r.matched(actual, call.Args[0]).not()
	}
	args := append([]ast.Expr{actual}, call.Args...)
	s, ok := gomegaShapes[callee.Name()]
	switch {
	case callee.Name() == "BeNumerically" && len(args) == 3 && r.info.Types[args[1]].Value != nil && r.info.Types[args[1]].Value.String() == `"=="`:
		s = shape{Relation: Equivalent, Got: 1, Want: 3}
	case !ok:
		return Claim{Got: actual, By: callee}
	case s.Relation == ErrorText && len(args) > 1 && IsError(r.info.TypeOf(args[1])):
		s.Relation = ErrorIs
	}
	return s.claim(callee, args)
}

var errorType = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)

// IsError reports whether a type implements error.
func IsError(t types.Type) bool { return t != nil && types.Implements(t, errorType) }
