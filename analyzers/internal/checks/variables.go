package checks

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// Variables knows where the test files use and set each variable and field.
type Variables struct {
	info             *types.Info
	mentions, stores map[*types.Var][]inspector.Cursor
}

func readVariables(info *types.Info, root inspector.Cursor) *Variables {
	vars := &Variables{info: info, mentions: map[*types.Var][]inspector.Cursor{}, stores: map[*types.Var][]inspector.Cursor{}}
	for at := range root.Preorder((*ast.Ident)(nil)) {
		if v, ok := info.ObjectOf(at.Node().(*ast.Ident)).(*types.Var); ok {
			vars.mentions[v.Origin()] = append(vars.mentions[v.Origin()], at)
			if _, ok := Assigned(at); ok {
				vars.stores[v.Origin()] = append(vars.stores[v.Origin()], at)
			}
		}
	}
	return vars
}

// Variable returns the variable that an expression names, or nil.
func (vars *Variables) Variable(e ast.Expr) *types.Var {
	id, ok := ast.Unparen(e).(*ast.Ident)
	if !ok {
		return nil
	}
	v, _ := vars.info.ObjectOf(id).(*types.Var)
	return v
}

// Mentions returns the identifiers that name a variable or field, its declaration included, in order.
func (vars *Variables) Mentions(v *types.Var) []inspector.Cursor {
	if v == nil {
		return nil
	}
	return vars.mentions[v.Origin()]
}

// Stores returns the mentions that declare or may set a variable.
func (vars *Variables) Stores(v *types.Var) []inspector.Cursor {
	if v == nil {
		return nil
	}
	return vars.stores[v.Origin()]
}

// Assigned returns what a mention stores in its variable. In a, b := f() that is the call.
// The value is nil if it is not written out, as in x++, &x, a range clause or a parameter.
func Assigned(mention inspector.Cursor) (value ast.Expr, ok bool) {
	kind, i := mention.ParentEdge()
	switch parent := mention.Parent().Node(); kind {
	case edge.AssignStmt_Lhs:
		if s := parent.(*ast.AssignStmt); s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
			return s.Rhs[min(i, len(s.Rhs)-1)], true
		}
		return nil, true
	case edge.ValueSpec_Names:
		if values := parent.(*ast.ValueSpec).Values; len(values) > 0 {
			return values[min(i, len(values)-1)], true
		}
		return nil, true
	case edge.UnaryExpr_X:
		return nil, parent.(*ast.UnaryExpr).Op == token.AND
	case edge.IncDecStmt_X, edge.RangeStmt_Key, edge.RangeStmt_Value, edge.Field_Names:
		return nil, true
	default:
		return nil, false
	}
}

// Only returns the one value that the test files ever assign to a variable, or nil.
// What the variable refers to, and its fields, may still change.
func (vars *Variables) Only(v *types.Var) ast.Expr {
	stores := vars.Stores(v)
	if len(stores) != 1 || vars.info.Defs[stores[0].Node().(*ast.Ident)] == nil {
		return nil
	}
	value, _ := Assigned(stores[0])
	return value
}

// Origin follows a variable that is set once to its value, as far as that goes.
// For each of a and b in a, b := f() it returns the call.
func (vars *Variables) Origin(e ast.Expr) ast.Expr {
	for {
		value := vars.Only(vars.Variable(e))
		if value == nil {
			return ast.Unparen(e)
		}
		e = value
	}
}
