package expectations

import (
	"go/ast"
	"go/constant"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"testlint/analyzers/internal/facts"
)

// mock names the double that an expression stands for.
func (r *reader) mock(expr ast.Expr) Mock {
	switch e := ast.Unparen(expr).(type) {
	case *ast.UnaryExpr:
		return r.mock(e.X)
	case *ast.Ident:
		return Mock{Expr: e, Object: r.info.ObjectOf(e), Type: r.info.TypeOf(e)}
	case *ast.SelectorExpr:
		if field, ok := r.info.Uses[e.Sel].(*types.Var); ok && field.Embedded() && isNamed(field.Type(), isTestify, "Mock") {
			return r.mock(e.X)
		}
		return Mock{Expr: e, Object: r.info.Uses[e.Sel], Type: r.info.TypeOf(e)}
	case *ast.CallExpr:
		if selector, ok := e.Fun.(*ast.SelectorExpr); ok && selector.Sel.Name == "EXPECT" {
			return r.mock(selector.X)
		}
	}
	return Mock{Expr: expr, Type: r.info.TypeOf(expr)}
}

// arguments pairs what is expected with the method's parameters.
func (r *reader) arguments(e *Expectation, call site, exprs []ast.Expr, match func(*reader, ast.Expr) (Match, ast.Expr)) {
	for i, expr := range exprs {
		arg := Argument{Expr: expr, Param: parameter(e.Signature, i)}
		if call.Ellipsis.IsValid() && i == len(exprs)-1 {
			arg.Match = Custom
		} else {
			arg.Match, arg.Operand = match(r, expr)
		}
		e.Args = append(e.Args, arg)
	}
}

func parameter(sig *types.Signature, i int) *types.Var {
	switch {
	case sig == nil:
		return nil
	case i < sig.Params().Len():
		return sig.Params().At(i)
	case sig.Variadic():
		return sig.Params().At(sig.Params().Len() - 1)
	}
	return nil
}

// signature finds a mock's own method: the parameters of a recorder are all any.
func signature(mock types.Type, method string) *types.Signature {
	if fn, ok := member(mock, method).(*types.Func); ok {
		return fn.Signature()
	}
	return nil
}

// member returns a field or method, exported or not, or nil.
func member(t types.Type, name string) types.Object {
	if t == nil {
		return nil
	}
	var pkg *types.Package
	if named := facts.Named(t); named != nil {
		pkg = named.Obj().Pkg()
	}
	obj, _, _ := types.LookupFieldOrMethod(t, true, pkg, name)
	return obj
}

func isNamed(t types.Type, from func(*types.Package) bool, name string) bool {
	named := facts.Named(t)
	return named != nil && named.Obj().Name() == name && from(named.Obj().Pkg())
}

// isCall reports whether a type is a library's Call, or the typed wrapper that embeds one.
func isCall(t types.Type, from func(*types.Package) bool) bool {
	named := facts.Named(t)
	if named == nil {
		return false
	}
	if s, ok := named.Underlying().(*types.Struct); ok && s.NumFields() == 1 && s.Field(0).Embedded() {
		t = s.Field(0).Type()
	}
	return isNamed(t, from, "Call")
}

// records reports whether a call is of a generated recorder's method, as in m.EXPECT().Get(id).
func (r *reader) records(call site, from func(*types.Package) bool) bool {
	if call.receiver == nil || from(call.callee.Pkg()) || !isCall(r.info.TypeOf(call.CallExpr), from) {
		return false
	}
	// A test's own helper may return a Call too, but it belongs to no recorder.
	field, ok := member(call.callee.Signature().Recv().Type(), "mock").(*types.Var)
	return ok && (isNamed(field.Type(), isTestify, "Mock") || member(field.Type(), "EXPECT") != nil && member(field.Type(), call.callee.Name()) != nil)
}

func (r *reader) integer(e ast.Expr) (int, bool) {
	if value := r.info.Types[e].Value; value != nil {
		n, exact := constant.Int64Val(constant.ToInt(value))
		return int(n), exact
	}
	return 0, false
}

func (r *reader) calleeName(call *ast.CallExpr) string {
	if callee := typeutil.Callee(r.info, call); callee != nil {
		return callee.Name()
	}
	return ""
}
