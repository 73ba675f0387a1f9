package mocks

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/rule"
	"testlint/analyzers/mocks/internal/scene"
)

var pinnedArgument = &rule.Rule{
	ID: "pinned-argument", Family: rule.Mocks, Preset: rule.Default, Severity: rule.Warning,
	Summary: "A mock matches an argument that is plumbing: the root context, another package's unexported type, or the size of a read buffer.",
	Why: "An expectation that demands `context.Background()` fails when the code adds a timeout or a trace span, and it does not " +
		"show that the context is passed on, because every `Background()` is equal. A matcher such as " +
		"`AnythingOfType(\"*context.emptyCtx\")` also fails when the type's package renames it, as Go 1.21 did. A `Read` buffer's " +
		"size is a matter of tuning.\n\n" +
		"Match these with the library's wildcard. To test that a context is passed on, put a value in it and match on that.\n\n" +
		"`--fix` replaces the name of a root context's type with `mock.Anything`, unless that could confuse two expectations. It " +
		"never loosens data, since that could turn a failing test green.",
	LeavesAlone: []string{
		"A root context in a test that calls the mocked method itself, with no code under test in between.",
		"Derived contexts, `t.Context()`, and contexts of unknown origin.",
		"A context that a stub returned, such as a transaction's: passing it on is the behaviour.",
		"The unexported types of the package under test.",
		"The buffer of a random source, and a buffer that the test itself reads into.",
		"Calls that must not come.",
	},
	Example: rule.Example{
		Code: exampleCode,
		Bad: exampleTest("tea", `
	catalog.On("GetPrice", context.Background(), "tea").Return(100, nil)`),
		Good: exampleTest("tea", `
	catalog.On("GetPrice", mock.Anything, "tea").Return(100, nil)`),
	},
	Requires: scene.Requires,
	Run: each(func(e subject) {
		for i, arg := range e.Args {
			if d, ok := e.plumbing(i); ok {
				d.At = arg.Expr
				e.report(d)
			}
		}
	}),
}

// plumbing describes argument i, if it pins how the code works.
func (e subject) plumbing(i int) (d rule.Diagnostic, ok bool) {
	switch arg := e.Args[i]; {
	case e.forbids():
		return d, false
	case arg.Match == expectations.TypeName:
		return e.foreignTypeName(i)
	case e.pinsRootContext(arg):
		return rule.Diagnostic{
			Message: e.Method + " must get the root context, so the test fails when the code adds a timeout",
			Help:    e.wildcard("context") + "; to test that it is passed on, put a value in it and match on that",
			Cause:   "a mock expects the root context",
		}, true
	case e.pinsReadBuffer(arg):
		return rule.Diagnostic{
			Message: e.Method + " must get a buffer of one size, so the test fails when the code tunes it",
			Help:    e.wildcard("buffer") + ", or give the code a strings.Reader",
			Cause:   "a mock expects the size of the buffer of " + e.method(),
		}, true
	}
	return d, false
}

// wildcard says how to accept any value in the expectation's library.
func (e subject) wildcard(what string) string {
	switch e.Library {
	case expectations.Gomock:
		return "match the " + what + " with gomock.Any()"
	case expectations.Testify:
		return "match the " + what + " with mock.Anything"
	default:
		return "do not assert on the " + what
	}
}

func (e subject) pinsRootContext(arg expectations.Argument) bool {
	if arg.Match != expectations.Equal && arg.Match != expectations.TypeOf || !isContext(e.pass.TypesInfo.TypeOf(arg.Operand)) {
		return false
	}
	// Where a parameter takes any value, as a cache's does, a context is data.
	if arg.Param != nil && !isContext(arg.Param.Type()) {
		return false
	}
	return e.pins(func(s *scene.Scene) bool {
		return e.isRootContext(s, arg.Operand) && !e.contextStub.Get(s, e.stubReturnsContext)
	})
}

func isContext(t types.Type) bool { return typeName(t) == "context.Context" }

func (e subject) isRootContext(s *scene.Scene, expr ast.Expr) bool {
	origins := s.Origins(expr)
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(o scene.Origin) bool {
		name := strings.TrimPrefix(e.calleeOf(o.Expr), "golang.org/x/net/")
		return name != "context.Background" && name != "context.TODO"
	})
}

// stubReturnsContext reports whether the code may have its root context from a stub. All are equal.
func (e subject) stubReturnsContext(s *scene.Scene) bool {
	return slices.ContainsFunc(s.Expectations, func(stub *expectations.Expectation) bool {
		return slices.ContainsFunc(stub.Returns, func(answer ast.Expr) bool {
			return isContext(e.pass.TypesInfo.TypeOf(answer)) && e.isRootContext(s, answer)
		})
	})
}

// callees returns the full names of what a scene calls, other than to state an expectation.
func (e subject) callees(s *scene.Scene) []string {
	return e.called.Get(s, func(s *scene.Scene) []string {
		names := map[string]bool{}
		for call := range s.Calls() {
			if expectations.Of(e.pass.Pass).At(call) == nil {
				names[e.calleeOf(call)] = true
			}
		}
		return slices.Collect(maps.Keys(names))
	})
}

// calleeOf returns the full name of what an expression calls, or "".
func (e subject) calleeOf(expr ast.Expr) string {
	if call, ok := expr.(*ast.CallExpr); ok {
		if callee := typeutil.Callee(e.pass.TypesInfo, call); callee != nil {
			return facts.Name(callee)
		}
	}
	return ""
}

var (
	unexportedType  = regexp.MustCompile(`^[*\[\]]*(\w+)\.[a-z_]\w*$`)
	rootContextType = regexp.MustCompile(`^\*?context\.(empty|background|todo)Ctx$`)
	bareContextType = regexp.MustCompile(`^(background|todo|withoutCancel)Ctx$`) // testify also accepts a name without its package
)

func (e subject) foreignTypeName(i int) (d rule.Diagnostic, ok bool) {
	name, _ := e.text(checks.Of(e.pass.Pass).Origin(e.Args[i].Operand))
	if bareContextType.MatchString(name) {
		name = "context." + name
	}
	match := unexportedType.FindStringSubmatch(name)
	if match == nil || strings.TrimSuffix(match[1], "_test") == strings.TrimSuffix(e.pass.Pkg.Name(), "_test") {
		return d, false
	}
	d = rule.Diagnostic{
		Message: fmt.Sprintf("%s must get a %s, a type that package %s may rename or replace at any time", e.Method, name, match[1]),
		Help:    e.wildcard("argument") + ", or check what matters about it with mock.MatchedBy",
		Cause:   "a matcher names the type " + name,
	}
	if rootContextType.MatchString(name) {
		d.Help, d.Fix = e.wildcard("context"), e.wildcardFix(i)
	}
	return d, true
}

// wildcardFix turns mock.AnythingOfType("…") into mock.Anything, or returns nil if that is not safe.
func (e subject) wildcardFix(i int) *analysis.SuggestedFix {
	call, ok := e.Args[i].Expr.(*ast.CallExpr)
	if !ok || len(call.Args) != 1 || call.Args[0] != e.Args[i].Operand {
		return nil
	}
	name, _ := call.Fun.(*ast.Ident) // under a dot import
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		name = selector.Sel
	}
	// The last use of a variable or of an import must not go with the operand, nor a comment.
	_, literal := call.Args[0].(*ast.BasicLit)
	commented := len(e.pass.Inventory.Comments(call.Pos(), call.End())) > 0
	if name == nil || !literal || commented || !e.always(func(s *scene.Scene) bool { return e.staysDistinct(s, i) }) {
		return nil
	}
	return &analysis.SuggestedFix{
		Message:   "Match any context",
		TextEdits: []analysis.TextEdit{{Pos: name.Pos(), End: call.End(), NewText: []byte("Anything")}},
	}
}

// staysDistinct reports whether a wildcard for argument i would take no call from another expectation.
func (e subject) staysDistinct(s *scene.Scene, i int) bool {
	mine, _ := e.text(e.Args[i].Operand)
	return !e.hasRival(s.Shared(e.Mock.Expr), func(other *expectations.Expectation) bool {
		if i >= len(other.Args) {
			return false
		}
		its, _ := e.text(other.Args[i].Operand)
		return other.Args[i].Match != expectations.TypeName || its != mine
	})
}

var randomSource = regexp.MustCompile(`(?i)rand|entropy|nonce|rng`)

func (e subject) pinsReadBuffer(arg expectations.Argument) bool {
	if e.Method != "Read" && e.Method != "ReadAt" || arg.Param == nil || arg.Param.Type().String() != "[]byte" {
		return false
	}
	if randomSource.MatchString(e.mockName() + " " + types.ExprString(e.Mock.Expr)) {
		return false
	}
	return e.always(func(s *scene.Scene) bool {
		if slices.ContainsFunc(e.callees(s), readsInto.MatchString) { // A wrapper of a reader hands the test's own buffer on.
			return false
		}
		return arg.Match == expectations.Length || arg.Match == expectations.Equal &&
			slices.ContainsFunc(s.Origins(arg.Operand), func(o scene.Origin) bool { return e.calleeOf(o.Expr) == "make" })
	})
}

var readsInto = regexp.MustCompile(`\.(Read|ReadAt|ReadFull|ReadAtLeast|CopyBuffer)$`)
