// Package checks turns every check of a package's test files into one shape,
// so that no rule has to know an assertion library.
package checks

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/inventory"
)

// Analyzer lists a package's checks. Read its result with Of.
var Analyzer = &analysis.Analyzer{
	Name:       "checks",
	Doc:        "list the checks of a package's test files",
	Requires:   []*analysis.Analyzer{inventory.Analyzer, wrapperFacts},
	ResultType: reflect.TypeFor[*List](),
	Run:        func(pass *analysis.Pass) (any, error) { return collect(pass), nil },
}

// Of returns the checks of a pass that requires Analyzer.
func Of(pass *analysis.Pass) *List { return pass.ResultOf[Analyzer].(*List) }

// A List holds the checks of a package's test files, those in helpers included.
type List struct {
	All []*Check // by position; cursors belong to the inventory's Root
	*Variables

	reader *reader
}

func collect(pass *analysis.Pass) *List {
	inv := inventory.Of(pass)
	if len(inv.Files) == 0 {
		return &List{Variables: &Variables{}}
	}
	r := newReader(pass, inv.Root)
	r.imported = pass.ResultOf[wrapperFacts].(*facts.Index[wrappers])
	all := r.checks(inv.Root)
	slices.SortStableFunc(all, func(a, b *Check) int { return cmp.Compare(a.At.Node().Pos(), b.At.Node().Pos()) })
	return &List{All: all, Variables: r.Variables, reader: r}
}

// In returns the checks that are written inside a node, such as a test's body.
func (l *List) In(node ast.Node) []*Check {
	from := func(pos token.Pos) int {
		i, _ := slices.BinarySearchFunc(l.All, pos, func(c *Check, pos token.Pos) int { return cmp.Compare(c.At.Node().Pos(), pos) })
		return i
	}
	return slices.Clip(l.All[from(node.Pos()):from(node.End())])
}

// Around returns the innermost check that has a node of a test file in one of its Operands, or nil.
func (l *List) Around(at inspector.Cursor) *Check {
	node := at.Node()
	for outer := range at.Enclosing() {
		if _, ok := outer.Node().(ast.Expr); !ok {
			break
		}
		for _, c := range l.In(outer.Node()) {
			if c.At == outer && slices.ContainsFunc(c.Operands, func(e ast.Expr) bool { return e.Pos() <= node.Pos() && node.End() <= e.End() }) {
				return c
			}
		}
	}
	return nil
}

// Claim returns what it means that a boolean expression of a test file is true.
func (l *List) Claim(cond ast.Expr) Claim { return l.reader.claim(cond) }

// A reader finds the checks in some files of a package. Once they are collected it changes no more.
type reader struct {
	*Variables
	info     *types.Info
	pkg      *types.Package
	decls    map[*types.Func]inspector.Cursor
	wrappers map[types.Object]*wrapper // of this package; nil for a function that is none
	imported *facts.Index[wrappers]    // nil while a summary is made
}

func newReader(pass *analysis.Pass, root inspector.Cursor) *reader {
	r := &reader{
		Variables: readVariables(pass.TypesInfo, root), info: pass.TypesInfo, pkg: pass.Pkg,
		decls: map[*types.Func]inspector.Cursor{}, wrappers: map[types.Object]*wrapper{},
	}
	for decl := range root.Preorder((*ast.FuncDecl)(nil)) {
		if fn, ok := r.info.Defs[decl.Node().(*ast.FuncDecl).Name].(*types.Func); ok {
			r.decls[fn] = decl
		}
	}
	return r
}

// libraries recognise a call, and say what it checks.
var libraries = []func(*reader, *Check) bool{
	(*reader).testify, (*reader).gomega, (*reader).gotestTools, (*reader).quicktest, (*reader).is, (*reader).goconvey,
}

func (r *reader) checks(within inspector.Cursor) (found []*Check) {
	for at := range within.Preorder((*ast.CallExpr)(nil)) {
		call := at.Node().(*ast.CallExpr)
		c := &Check{At: at, Form: Library, Call: call, Callee: typeutil.Callee(r.info, call)}
		switch {
		case c.Callee == nil:
		case r.failure(c), slices.ContainsFunc(libraries, func(library func(*reader, *Check) bool) bool { return library(r, c) }), r.helper(c):
			found = append(found, r.refine(c)...)
		}
	}
	return found
}

// refine looks into the condition of True(x == y), and for the one around a failure.
func (r *reader) refine(c *Check) []*Check {
	switch c.Relation {
	case Fail:
		return r.conditional(c)
	case True:
		if inner := r.claim(c.Got); c.Negated {
			c.Claim = inner.not()
		} else {
			c.Claim = inner
		}
	default:
	}
	return []*Check{c}
}

// Receiver returns the x of a method call x.f(), or nil.
func Receiver(info *types.Info, call *ast.CallExpr) ast.Expr {
	if sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && info.Selections[sel] != nil {
		return sel.X
	}
	return nil
}

// pathOf returns the import path of an object's package, or "".
func pathOf(obj types.Object) string {
	if obj == nil || obj.Pkg() == nil {
		return ""
	}
	return obj.Pkg().Path()
}

// called returns the call that an expression is, and its callee.
func (r *reader) called(e ast.Expr) (*ast.CallExpr, types.Object) {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		return call, typeutil.Callee(r.info, call)
	}
	return nil, nil
}
