package whitebox

import (
	"go/ast"
	"go/types"
	"slices"
)

// A group is a set of test files that share declarations, and so can only move together.
type group struct {
	files    []*ast.File
	usesCode bool // it names something of the code under test
	needsIn  bool // it would not compile outside
}

// groups partitions the test files.
func (p inside) groups() []*group {
	links := map[*ast.File][]*ast.File{}
	own := map[*ast.File]*group{}
	for _, file := range p.Inventory.Files {
		own[file] = &group{}
		linked := map[*ast.File]bool{file: true}
		for _, obj := range p.uses(file) {
			if other := p.Inventory.FileOf(obj.Pos()); other == nil {
				own[file].usesCode = true
				own[file].needsIn = own[file].needsIn || !obj.Exported()
			} else if !linked[other] {
				linked[other] = true
				links[file], links[other] = append(links[file], other), append(links[other], file)
			}
		}
	}

	var groups []*group
	placed := map[*ast.File]bool{}
	for _, first := range p.Inventory.Files {
		if placed[first] {
			continue
		}
		g := &group{files: []*ast.File{first}}
		placed[first] = true
		for i := 0; i < len(g.files); i++ {
			file := g.files[i]
			g.usesCode = g.usesCode || own[file].usesCode
			g.needsIn = g.needsIn || own[file].needsIn || p.extendsCode(file)
			for _, other := range links[file] {
				if !placed[other] {
					placed[other], g.files = true, append(g.files, other)
				}
			}
		}
		groups = append(groups, g)
	}
	return groups
}

// extendsCode reports whether a file declares a method on a type of the code, or a function
// whose body lies in the package's assembly.
func (p inside) extendsCode(file *ast.File) bool {
	return slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		fn, ok := decl.(*ast.FuncDecl)
		return ok && (fn.Body == nil || p.ofCode(p.receiver(fn)))
	})
}

// shapes holds the unexported methods and the struct types with unexported fields that some
// files spell out. Such names are equal only within one package, so a test that never uses
// one of the code's can still rely on matching it.
type shapes struct {
	abstract, concrete map[string]bool
	structs            []*types.Struct
}

func (p inside) shapesOf(files []*ast.File) shapes {
	s := shapes{abstract: map[string]bool{}, concrete: map[string]bool{}}
	for _, file := range files {
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.FuncDecl:
				if n.Recv != nil && !n.Name.IsExported() {
					s.concrete[n.Name.Name] = true
				}
			case *ast.InterfaceType:
				for _, method := range n.Methods.List {
					if len(method.Names) == 1 && !method.Names[0].IsExported() {
						s.abstract[method.Names[0].Name] = true
					}
				}
			case *ast.StructType:
				if t, ok := p.info.TypeOf(n).(*types.Struct); ok && hasUnexportedField(t) {
					s.structs = append(s.structs, t)
				}
			}
		}
	}
	return s
}

func hasUnexportedField(t *types.Struct) bool {
	for field := range t.Fields() {
		if !field.Exported() {
			return true
		}
	}
	return false
}

// meets reports whether a type of one side may implement, or convert to, one of the other.
func (s shapes) meets(other shapes) bool {
	for name := range s.abstract {
		if other.abstract[name] || other.concrete[name] {
			return true
		}
	}
	for name := range s.concrete {
		if other.abstract[name] {
			return true
		}
	}
	return slices.ContainsFunc(s.structs, func(a *types.Struct) bool {
		return slices.ContainsFunc(other.structs, func(b *types.Struct) bool { return types.IdenticalIgnoreTags(a, b) })
	})
}
