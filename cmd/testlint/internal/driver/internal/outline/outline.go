// Package outline cuts a package's source down to what decides the types of its exported names.
// Most of the source, and most imports with all that they import, are then never parsed or checked.
//
// An outline does the job of export data. Export data that x/tools can write repeats all
// the types that it refers to, so for a stack of packages its size is quadratic.
package outline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
)

// Of returns the outline of a package's files, which it overwrites: shorter files, to be
// type-checked without function bodies. It goes by spelling, so it may keep too much.
// nameOf gives the package name for an import path. An error's position means nothing.
func Of(sources [][]byte, nameOf func(path string) string) ([][]byte, error) {
	fset := token.NewFileSet()
	files := make([]*file, len(sources))
	for i, src := range sources {
		src = strip(src)
		syntax, err := parser.ParseFile(fset, "", src, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files[i] = &file{src: src, syntax: syntax, qualifiers: map[string]bool{}}
	}
	kept := prune(files)
	var outlines [][]byte
	for i, f := range files {
		if text := f.print(kept, nameOf); text != nil || i == 0 {
			outlines = append(outlines, append([]byte("package "+f.syntax.Name.Name+"\n"), text...))
		}
	}
	return outlines, nil
}

type file struct {
	src        []byte
	syntax     *ast.File
	qualifiers map[string]bool // the x of each x.y in what is kept
}

// print returns the kept declarations after the imports that they use, or nil if there are none.
func (f *file) print(kept map[ast.Node][]span, nameOf func(string) string) []byte {
	var imports, decls []byte
	text := func(from, to token.Pos) []byte { return f.src[from-f.syntax.FileStart : to-f.syntax.FileStart] }
	add := func(keyword string, node ast.Node) {
		cuts, ok := kept[node]
		if !ok {
			return
		}
		decls = append(decls, keyword...)
		from := node.Pos()
		for _, cut := range cuts {
			decls, from = append(decls, text(from, cut.from)...), cut.to
		}
		decls = append(append(decls, text(from, node.End())...), '\n')
	}
	for _, decl := range f.syntax.Decls {
		add("", decl)
		if block, ok := decl.(*ast.GenDecl); ok {
			for _, spec := range block.Specs {
				add(block.Tok.String()+" ", spec)
			}
		}
	}
	if decls == nil {
		return nil
	}
	for _, spec := range f.syntax.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		name := nameOf(path)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if name == "." || f.qualifiers[name] {
			imports = append(imports, "import "+name+" "+spec.Path.Value+"\n"...)
		}
	}
	return append(imports, decls...)
}
