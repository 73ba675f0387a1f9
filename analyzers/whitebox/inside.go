package whitebox

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"testlint/analyzers/internal/rule"
)

// inside is a package with its in-package test files. "The code" is its other files.
type inside struct {
	*rule.Pass
	info *types.Info
}

// enter returns false for an external test package, and for one that nothing can import.
func enter(pass *rule.Pass) (inside, bool) {
	return inside{pass, pass.TypesInfo}, len(pass.Files) > len(pass.Inventory.Files) && pass.Pkg.Name() != "main"
}

func (p inside) fileName(pos token.Pos) string { return filepath.Base(p.Fset.File(pos).Name()) }

func (p inside) codeFiles() []*ast.File {
	return slices.DeleteFunc(slices.Clone(p.Files), func(f *ast.File) bool { return p.Inventory.FileOf(f.Pos()) != nil })
}

// declaredInternal reports whether a file's name says that it is inside on purpose.
func (p inside) declaredInternal(file *ast.File) bool {
	name := "_" + p.fileName(file.Pos())
	return name == "_export_test.go" || strings.HasSuffix(name, "_internal_test.go")
}

// ofCode reports whether the code under test declares an object.
func (p inside) ofCode(obj types.Object) bool {
	return obj != nil && obj.Pkg() == p.Pkg && p.Inventory.FileOf(obj.Pos()) == nil
}

// hidden reports whether an object is out of an external test's reach.
func (p inside) hidden(obj types.Object) bool { return p.ofCode(obj) && !obj.Exported() }

// uses yields the package's objects that a node relies on, each with the syntax that does so:
// a name, or an unkeyed literal for each field that it sets.
func (p inside) uses(root ast.Node) iter.Seq2[ast.Node, types.Object] {
	return func(yield func(ast.Node, types.Object) bool) {
		for n := range ast.Preorder(root) {
			switch n := n.(type) {
			case *ast.Ident:
				if obj := p.info.Uses[n]; obj != nil && obj.Pkg() == p.Pkg && !yield(n, obj) {
					return
				}
			case *ast.CompositeLit:
				for field := range p.unkeyed(n).Fields() {
					if field.Pkg() == p.Pkg && !yield(n, field) {
						return
					}
				}
			}
		}
	}
}

var noFields = types.NewStruct(nil, nil)

// unkeyed returns the struct whose fields a literal sets by position.
func (p inside) unkeyed(lit *ast.CompositeLit) *types.Struct {
	if len(lit.Elts) == 0 {
		return noFields
	}
	_, keyed := lit.Elts[0].(*ast.KeyValueExpr)
	if s, ok := deref(p.info.TypeOf(lit)).Underlying().(*types.Struct); ok && !keyed {
		return s
	}
	return noFields
}

// receiver returns the type that a method is declared on, or nil for a function.
func (p inside) receiver(decl *ast.FuncDecl) types.Object {
	if fn, ok := p.info.Defs[decl.Name].(*types.Func); ok && fn.Signature().Recv() != nil {
		if named, ok := deref(fn.Signature().Recv().Type()).(*types.Named); ok {
			return named.Obj()
		}
	}
	return nil
}

func deref(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return types.Unalias(t)
}
