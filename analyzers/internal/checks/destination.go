package checks

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// Destination returns the type of the parameter, variable, element or result that
// an expression is stored in. It is nil if the expression is used in another way.
func Destination(info *types.Info, at inspector.Cursor) types.Type {
	kind, i := at.ParentEdge()
	switch parent := at.Parent(); kind {
	case edge.ParenExpr_X:
		return Destination(info, parent)
	case edge.CallExpr_Args:
		return parameterType(info, parent.Node().(*ast.CallExpr), i)
	case edge.AssignStmt_Rhs:
		if s := parent.Node().(*ast.AssignStmt); len(s.Lhs) == len(s.Rhs) {
			return info.TypeOf(s.Lhs[i])
		}
	case edge.ValueSpec_Values:
		if s := parent.Node().(*ast.ValueSpec); len(s.Names) == len(s.Values) {
			return info.TypeOf(s.Names[i])
		}
	case edge.SendStmt_Value:
		if ch, ok := info.TypeOf(parent.Node().(*ast.SendStmt).Chan).Underlying().(*types.Chan); ok {
			return ch.Elem()
		}
	case edge.CompositeLit_Elts:
		return elementType(info.TypeOf(parent.Node().(*ast.CompositeLit)), i)
	case edge.KeyValueExpr_Value:
		if key, ok := parent.Node().(*ast.KeyValueExpr).Key.(*ast.Ident); ok {
			if field, ok := info.Uses[key].(*types.Var); ok && field.IsField() {
				return field.Type()
			}
		}
		return Destination(info, parent)
	case edge.ReturnStmt_Results:
		return resultType(info, parent, i)
	default:
	}
	return nil
}

func parameterType(info *types.Info, call *ast.CallExpr, i int) types.Type {
	fun := info.Types[call.Fun]
	if fun.IsType() || fun.Type == nil {
		return fun.Type
	}
	sig, ok := fun.Type.Underlying().(*types.Signature)
	if !ok || sig.Params().Len() == 0 {
		return nil
	}
	last := sig.Params().Len() - 1
	t := sig.Params().At(min(i, last)).Type()
	if slice, ok := t.(*types.Slice); ok && sig.Variadic() && i >= last && !call.Ellipsis.IsValid() {
		return slice.Elem()
	}
	return t
}

func elementType(literal types.Type, i int) types.Type {
	if pointer, ok := literal.Underlying().(*types.Pointer); ok { // &T is left out in []*T{{…}}
		literal = pointer.Elem()
	}
	switch t := literal.Underlying().(type) {
	case *types.Struct:
		return t.Field(i).Type()
	case interface{ Elem() types.Type }:
		return t.Elem()
	}
	return nil
}

func resultType(info *types.Info, ret inspector.Cursor, i int) types.Type {
	for fn := range ret.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		var t types.Type
		switch fn := fn.Node().(type) {
		case *ast.FuncDecl:
			t = info.TypeOf(fn.Name)
		case *ast.FuncLit:
			t = info.TypeOf(fn)
		}
		if sig, ok := t.(*types.Signature); ok && sig.Results().Len() == len(ret.Node().(*ast.ReturnStmt).Results) {
			return sig.Results().At(i).Type()
		}
		break
	}
	return nil
}
