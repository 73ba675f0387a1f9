package inventory

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/neighbours"
)

// NamedNextDoor reports whether a test file that this pass does not see may use a name.
func (inv *Inventory) NamedNextDoor(name string) bool {
	files, err := inv.Neighbours()
	return err != nil || slices.ContainsFunc(files, func(f neighbours.File) bool { return neighbours.Mentions(f.Syntax, name) })
}

// unused reports whether a type or function of the test files is named by nothing
// that can run: only by its own methods, and by functions that are unused too.
func (inv *Inventory) unused(obj types.Object) bool {
	return inv.unusedBut(obj, map[types.Object]bool{})
}

func (inv *Inventory) unusedBut(obj types.Object, seen map[types.Object]bool) bool {
	if seen[obj] {
		return true
	}
	seen[obj] = true
	if inv.FileOf(obj.Pos()) == nil || inv.NamedNextDoor(obj.Name()) {
		return false
	}
	for at := range inv.Root.Preorder((*ast.Ident)(nil)) {
		if inv.info.Uses[at.Node().(*ast.Ident)] != obj {
			continue
		}
		var user *types.Func
		for decl := range at.Enclosing((*ast.FuncDecl)(nil)) {
			user, _ = inv.info.Defs[decl.Node().(*ast.FuncDecl).Name].(*types.Func)
		}
		switch {
		case user == nil:
			if !inTypeAssertion(at) {
				return false
			}
		case user.Signature().Recv() != nil:
			if named := facts.Named(user.Signature().Recv().Type()); named == nil || named.Obj() != obj {
				return false
			}
		case user.Name() == "init" || isTestName(user.Name()) || IsOtherThanTest(user.Name()) || !inv.unusedBut(user, seen):
			return false
		}
	}
	return true
}

// inTypeAssertion reports whether a node is part of var _ I = (*T)(nil), which runs nothing.
func inTypeAssertion(at inspector.Cursor) bool {
	for outer := range at.Enclosing((*ast.ValueSpec)(nil)) {
		spec := outer.Node().(*ast.ValueSpec)
		return spec.Type != nil && spec.Names[0].Name == "_"
	}
	return false
}

// IsOtherThanTest reports whether a function of this name is a benchmark, a fuzz target or an example.
func IsOtherThanTest(name string) bool {
	return slices.ContainsFunc([]string{"Benchmark", "Fuzz", "Example"}, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// mayRunSpecs reports whether a test file names RunSpecs, or hands its test to code
// that could call it. It goes by spelling, as the other half has no types.
func (inv *Inventory) mayRunSpecs() bool {
	others, err := inv.Neighbours()
	if err != nil {
		return true
	}
	files := slices.Clone(inv.Files)
	for _, other := range others {
		files = append(files, other.Syntax)
	}
	for _, file := range files {
		for n := range ast.Preorder(file) {
			if id, ok := n.(*ast.Ident); ok && strings.HasPrefix(id.Name, "RunSpecs") {
				return true
			}
			if fn, ok := n.(*ast.FuncDecl); ok && fn.Recv == nil && isTestName(fn.Name.Name) && handsOver(fn) {
				return true
			}
		}
	}
	return false
}

// handsOver reports whether a test function passes its parameter to anything but testify.
func handsOver(fn *ast.FuncDecl) bool {
	params := fn.Type.Params.List
	if len(params) != 1 || len(params[0].Names) != 1 {
		return false
	}
	for n := range ast.Preorder(fn) {
		call, ok := n.(*ast.CallExpr)
		if !ok || !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return types.ExprString(arg) == params[0].Names[0].Name }) {
			continue
		}
		if callee := types.ExprString(call.Fun); callee != "suite.Run" && !strings.HasPrefix(callee, "assert.") && !strings.HasPrefix(callee, "require.") {
			return true
		}
	}
	return false
}
