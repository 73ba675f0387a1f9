package inventory

import (
	"go/ast"
	"go/types"

	"testlint/analyzers/internal/neighbours"
)

// markDelegating flags the test functions that hand over to a framework.
func (inv *Inventory) markDelegating(starts func(types.Object) bool) {
	used := false
	for _, obj := range inv.info.Uses {
		if used = starts(obj); used {
			break
		}
	}
	for _, t := range inv.Tests {
		if used && t.Framework == Testing && inv.uses(t.Body.Block, starts, map[types.Object]bool{}) {
			t.Delegates = true
		}
	}
}

// runner names the test function that uses an object. In the other half
// of the test binary there are no types, and its name has to do.
func (inv *Inventory) runner(name string, is func(types.Object) bool) string {
	for _, delegates := range []bool{true, false} {
		seen := map[types.Object]bool{}
		for _, t := range inv.Tests {
			if t.Framework == Testing && t.Delegates == delegates && inv.uses(t.Body.Block, is, seen) {
				return t.Name
			}
		}
	}
	files, _ := inv.Neighbours() // Rules that need to be sure ask again.
	for _, file := range files {
		for _, decl := range file.Syntax.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil && isTestName(fn.Name.Name) && neighbours.Mentions(fn, name) {
				return fn.Name.Name
			}
		}
	}
	return ""
}

// uses reports whether a block, or a function of this package that it names, uses a wanted object.
func (inv *Inventory) uses(block *ast.BlockStmt, wanted func(types.Object) bool, seen map[types.Object]bool) bool {
	if block == nil {
		return false
	}
	for n := range ast.Preorder(block) {
		id, _ := n.(*ast.Ident)
		obj := inv.info.Uses[id]
		if obj == nil || seen[obj] {
			continue
		}
		seen[obj] = true
		if fn, ok := obj.(*types.Func); wanted(obj) || ok && inv.uses(inv.Declared(fn).Block, wanted, seen) {
			return true
		}
	}
	return false
}
