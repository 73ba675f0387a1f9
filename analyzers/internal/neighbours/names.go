package neighbours

import (
	"go/ast"
	"iter"
)

// Names is what the syntax of one package's files says of their names.
type Names struct {
	Declared   map[string]bool // at the top level
	Mentioned  map[string]bool // anywhere
	Qualifiers map[string]bool // before a dot, as the names of imports are
	DotImports bool            // so they may hold any exported name
}

// NamesOf collects the names of the files that belong to a package.
func NamesOf(files []File, pkg string) Names {
	names := Names{Declared: map[string]bool{}, Mentioned: map[string]bool{}, Qualifiers: map[string]bool{}}
	for _, file := range files {
		if file.Syntax.Name.Name != pkg {
			continue
		}
		for name := range Declarations(file.Syntax) {
			names.Declared[name] = true
		}
		for n := range ast.Preorder(file.Syntax) {
			switch n := n.(type) {
			case *ast.Ident:
				names.Mentioned[n.Name] = true
			case *ast.SelectorExpr:
				if id, ok := n.X.(*ast.Ident); ok {
					names.Qualifiers[id.Name] = true
				}
			case *ast.ImportSpec:
				names.DotImports = names.DotImports || n.Name != nil && n.Name.Name == "."
			}
		}
	}
	return names
}

// Declarations yields the names that a file adds to its package's scope.
func Declarations(file *ast.File) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, decl := range file.Decls {
			for _, id := range declared(decl) {
				if id.Name != "_" && id.Name != "init" && !yield(id.Name) {
					return
				}
			}
		}
	}
}

func declared(decl ast.Decl) []*ast.Ident {
	var names []*ast.Ident
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			names = append(names, decl.Name)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name)
			case *ast.ValueSpec:
				names = append(names, spec.Names...)
			}
		}
	}
	return names
}
