package assertions

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/prose"
	"testlint/analyzers/internal/rule"
)

func unfinished() *rule.Rule {
	return &rule.Rule{
		ID: "unfinished-assertion", Family: rule.Assertions, Preset: rule.Default, Severity: rule.Warning,
		Summary: "A check that was begun and not finished.",
		Why: `The expectation is written down, so a reader believes it, but nothing holds the code to it. The rule knows these kinds:

- the result of ` + "`cmp.Diff`, `reflect.DeepEqual`, `errors.Is`, `ObjectsAreEqual`, `quick.Check`" + ` or the like is dropped, also into ` + "`_`" + `;
- ` + "`Expect(x)` or `Eventually(f)`" + ` has no matcher;
- a table's ` + "`want…`, `expect…` or `errMsg`" + ` field, or a field inside an expected struct, is given a value and never read;
- the expected error or its text is passed as the *message* of ` + "`assert.Error`" + `, which accepts any error;
- an expected error is checked only if an error occurred.`,
		LeavesAlone: []string{
			"A table whose rows are passed on or compared whole, and a field that is zero in every row.",
			"A field that is read through an identical struct type.",
			"A message that explains the failure, as in `assert.Error(t, err, \"a word should be refused\")`.",
			"An error that another check requires, and one that is only tolerated, as in `err != nil && err != io.EOF`.",
		},
		Example: example(`
func TestTotal(t *testing.T) {
	for _, tc := range []struct{ a, b, want int }{{150, 300, 450}} {
		assert.Positive(t, shop.Total(tc.a, tc.b))
	}
}`, `
func TestTotal(t *testing.T) {
	for _, tc := range []struct{ a, b, want int }{{150, 300, 450}} {
		assert.Equal(t, tc.want, shop.Total(tc.a, tc.b))
	}
}`),
		Requires: requires(errorTextFacts),
		Run:      run(unfinishedChecks...),
	}
}

var unfinishedChecks = []func(*source){
	(*source).droppedResults, (*source).unreadExpectations, (*source).textsAsMessages, (*source).errorsCheckedIfPresent,
}

// verdicts are the functions, besides the predicates of package checks, that only return how a comparison went.
var verdicts = []string{"github.com/google/go-cmp/cmp.Diff", "testing/quick.Check", "testing/quick.CheckEqual"}

func (s *source) compares(call *ast.CallExpr, callee types.Object) bool {
	return slices.Contains(verdicts, facts.Name(callee)) || s.checks.Claim(call).By == callee
}

// measuring says that a call is made for what it costs.
var measuring = vocabulary(`m?allocs?`, `allocations?`, `panics?`)

func (s *source) droppedResults() {
	for call, at := range nodes[*ast.CallExpr](s.root) {
		if !discarded(at) {
			continue
		}
		_, callee := s.callee(call)
		switch {
		case callee == nil || s.underTest(callee):
		case checks.AwaitsMatcher(s.info.TypeOf(call)):
			if !strings.HasPrefix(packageOf(callee), s.Inventory.Path) && !s.handedOn(at) {
				s.report(call, show(call)+" has no matcher, so it checks nothing", "finish it with .To(matcher) or .Should(matcher)")
			}
		case s.compares(call, callee) && !s.speaksOf(at, crashIntent) && !s.speaksOf(at, measuring) && !s.handedOn(at) && !s.propertyAsserts(call):
			s.report(call, "the result of "+show(call.Fun)+" is dropped, so a mismatch goes unnoticed", "fail the test when the result shows a mismatch")
		}
	}
}

// handedOn reports whether a node lies in a literal that is measured, or expected to panic.
func (s *source) handedOn(at inspector.Cursor) bool {
	_, callee := s.callee(asExpr(function(at).Parent().Node()))
	return callee != nil && measuring.matches(prose.Spaced(callee.Name()))
}

// propertyAsserts reports whether the function that quick.Check is given fails the test itself.
func (s *source) propertyAsserts(call *ast.CallExpr) bool {
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		lit, ok := s.checks.Origin(arg).(*ast.FuncLit)
		return ok && s.asserts(lit) && !contains(lit, func(ret *ast.ReturnStmt) bool {
			return len(ret.Results) == 1 && s.literal(ret.Results[0]) == nil
		})
	})
}

func (s *source) unreadExpectations() {
	for _, t := range s.allTables().all {
		for _, col := range t.columns {
			if len(col.values) == 0 || !expected(col.field) {
				continue
			}
			name := col.field.Name()
			if len(col.reads) > 0 {
				s.unreadParts(col)
			} else if s.private(col) {
				s.report(col.values[0], fmt.Sprintf("%s is set in %s and never read", name, rows(len(col.values))),
					"compare the result with "+name+", or delete the field")
			}
		}
	}
}

func rows(n int) string {
	if n == 1 {
		return "1 row"
	}
	return fmt.Sprintf("%d rows", n)
}

// unreadParts looks into an expected struct that is compared field by field.
func (s *source) unreadParts(col *column) {
	want := structOf(col.field.Type())
	if want == nil {
		return
	}
	read := s.partsRead(col, want)
	if !slices.Contains(read, true) {
		return
	}
	var first ast.Expr
	var unread []string
	for _, value := range col.values {
		if address, ok := value.(*ast.UnaryExpr); ok {
			value = address.X
		}
		lit, ok := value.(*ast.CompositeLit)
		if !ok {
			continue
		}
		for i, part := range s.fields(lit) {
			if part != nil && !read[i] && plainData(want.Field(i).Type()) {
				first, unread, read[i] = cmp.Or(first, part), append(unread, col.field.Name()+"."+want.Field(i).Name()), true
			}
		}
	}
	if first != nil && s.private(col) {
		s.report(first, "the table sets "+strings.Join(unread, ", ")+", which the test never reads", "compare that too, or compare the whole struct")
	}
}

// partsRead tells for each field of an expected struct whether it is read. It is nil if the struct is used whole.
func (s *source) partsRead(col *column, want *types.Struct) []bool {
	read := make([]bool, want.NumFields())
	for _, at := range col.reads {
		switch parent := at.Parent().Node().(type) {
		case *ast.SelectorExpr:
			sel := s.info.Selections[parent]
			if sel == nil || sel.Kind() != types.FieldVal {
				return nil
			}
			read[sel.Index()[0]] = true
		case *ast.BinaryExpr:
			if !s.info.Types[parent.X].IsNil() && !s.info.Types[parent.Y].IsNil() {
				return nil
			}
		default:
			return nil
		}
	}
	return read
}

// plainData reports whether a type is one that a test could compare: no function, channel or interface but error.
func plainData(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Signature, *types.Chan:
		return false
	case *types.Interface:
		return checks.IsError(t)
	}
	return true
}
