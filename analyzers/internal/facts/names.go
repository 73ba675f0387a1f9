package facts

import (
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Name is how summaries, tables and users name a function or another package-level
// object: example.com/shop.New, or example.com/shop.Cart.Add for a method.
func Name(obj types.Object) string {
	if obj.Pkg() == nil {
		return obj.Name()
	}
	return obj.Pkg().Path() + "." + LocalName(obj)
}

// LocalName is Name without the package: New, or Cart.Add.
func LocalName(obj types.Object) string {
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil {
		if named := Named(fn.Signature().Recv().Type()); named != nil {
			return named.Obj().Name() + "." + fn.Name()
		}
	}
	return obj.Name()
}

// Named returns the named type that t is or points to, or nil.
func Named(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

// Standard reports whether the pass is on a package of the standard library.
func Standard(pass *analysis.Pass) bool {
	// A user's module may have no dot in its path either.
	if m := pass.Module; m != nil && m.Path != "" && m.Path != "std" {
		return false
	}
	first, _, _ := strings.Cut(pass.Pkg.Path(), "/")
	return !strings.Contains(first, ".") && first != "command-line-arguments" && first != "cmd"
}
