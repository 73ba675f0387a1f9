// Package expectations turns the calls of every mock library into one shape, so that no
// rule has to know a library. Each library is one file.
package expectations

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"sort"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/inventory"
)

// Analyzer lists the expectations in a package's test files. Read its result with Of.
var Analyzer = &analysis.Analyzer{
	Name:       "expectations",
	Doc:        "list what a package's tests expect of their mocks",
	Requires:   []*analysis.Analyzer{inventory.Analyzer, checks.Analyzer},
	ResultType: reflect.TypeFor[*Set](),
	Run:        func(pass *analysis.Pass) (any, error) { return read(pass), nil },
}

// Of returns the expectations of a pass that requires Analyzer.
func Of(pass *analysis.Pass) *Set { return pass.ResultOf[Analyzer].(*Set) }

// A Set holds all that a package's test files say about mocks.
type Set struct {
	All           []*Expectation
	Verifications []Verification

	byPos  []*Expectation
	byCall map[*ast.CallExpr]*Expectation
}

// At returns the expectation that a call states or is chained to, or nil.
func (s *Set) At(call *ast.CallExpr) *Expectation { return s.byCall[call] }

// Within returns the expectations that are written inside a node.
func (s *Set) Within(node ast.Node) []*Expectation {
	from := func(pos token.Pos) int {
		return sort.Search(len(s.byPos), func(i int) bool { return s.byPos[i].At.Node().Pos() >= pos })
	}
	return slices.Clip(s.byPos[from(node.Pos()):from(node.End())])
}

// A reader fills the Set of one package.
type reader struct {
	*Set
	info   *types.Info
	inv    *inventory.Inventory
	checks *checks.List
}

// A site is a call of a declared function or method.
type site struct {
	*ast.CallExpr
	cursor   inspector.Cursor
	callee   *types.Func
	receiver ast.Expr // nil unless it is a method
}

// libraries each look at every call, and add what is theirs.
var libraries = []func(*reader, site){
	(*reader).gomock,
	(*reader).testify,
	(*reader).mockery,
	(*reader).counterfeiter,
	(*reader).moq,
	(*reader).sqlmock,
	(*reader).pgxmock,
	(*reader).verification,
}

func read(pass *analysis.Pass) *Set {
	inv := inventory.Of(pass)
	r := &reader{Set: &Set{byCall: map[*ast.CallExpr]*Expectation{}}, info: pass.TypesInfo, inv: inv, checks: checks.Of(pass)}
	if len(inv.Files) == 0 {
		return r.Set
	}
	for cursor := range inv.Root.Preorder((*ast.CallExpr)(nil)) {
		if call, ok := r.site(cursor); ok {
			for _, library := range libraries {
				library(r, call)
			}
		}
	}
	for name := range inv.Root.Preorder((*ast.Ident)(nil)) {
		r.stubField(name)
	}
	r.byPos = slices.SortedStableFunc(slices.Values(r.All), func(a, b *Expectation) int { return cmp.Compare(a.At.Node().Pos(), b.At.Node().Pos()) })
	return r.Set
}

func (r *reader) site(cursor inspector.Cursor) (call site, ok bool) {
	call.cursor = cursor
	if call.CallExpr, ok = cursor.Node().(*ast.CallExpr); !ok {
		return call, false
	}
	if call.callee, ok = typeutil.Callee(r.info, call.CallExpr).(*types.Func); !ok || call.callee.Pkg() == nil {
		return call, false
	}
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && call.callee.Signature().Recv() != nil {
		call.receiver = selector.X
	}
	return call, true
}

// add records an expectation about a method, for the library to fill in.
func (r *reader) add(library Library, at inspector.Cursor, mock Mock, method string) *Expectation {
	e := &Expectation{Library: library, At: at, Chain: at.Node().(ast.Expr), Mock: mock, Method: method, Signature: signature(mock.Type, method)}
	r.All = append(r.All, e)
	if call, ok := at.Node().(*ast.CallExpr); ok {
		e.Call, r.byCall[call] = call, e
	}
	return e
}

// verification goes by the name, because helpers call these through interfaces of their own.
func (r *reader) verification(call site) {
	switch call.callee.Name() {
	case "AssertExpectations", "ExpectationsWereMet":
		if call.receiver != nil {
			r.Verifications = append(r.Verifications, Verification{call.CallExpr, r.mock(call.receiver)})
		}
	case "AssertExpectationsForObjects":
		for _, arg := range call.Args {
			if !checks.IsHandle(r.info.TypeOf(arg)) {
				r.Verifications = append(r.Verifications, Verification{call.CallExpr, r.mock(arg)})
			}
		}
	}
}
