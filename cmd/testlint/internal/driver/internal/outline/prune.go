package outline

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
)

// Prune removes from a package's files the declarations and imports that no exported name needs.
// It goes by spelling, so it may keep too much. nameOf gives the package name for an import path.
func Prune(files []*ast.File, nameOf func(path string) string) {
	p := pruner{declaring: map[string][]part{}, kept: map[ast.Node]bool{}, qualifiers: map[qualifier]bool{}}
	for _, file := range files {
		for _, decl := range file.Decls {
			p.index(file, decl)
		}
	}
	for name := range p.declaring {
		if token.IsExported(name) {
			p.need(name)
		}
	}
	for len(p.queue) > 0 {
		next := p.queue[len(p.queue)-1]
		p.queue = p.queue[:len(p.queue)-1]
		p.scan(next.file, next.node)
	}
	for _, file := range files {
		p.sweep(file, nameOf)
	}
}

type pruner struct {
	declaring  map[string][]part // for the names not yet needed; methods come with their type
	queue      []part
	kept       map[ast.Node]bool
	qualifiers map[qualifier]bool
}

// A part stays or goes as a whole: a function, a type, a line of variables or a block of constants.
type part struct {
	file *ast.File
	node ast.Node
}

// A qualifier is the x of an x.y in a part that stays.
type qualifier struct {
	file *ast.File
	name string
}

func (p *pruner) index(file *ast.File, decl ast.Decl) {
	add := func(name string, node ast.Node) { p.declaring[name] = append(p.declaring[name], part{file, node}) }
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			add(decl.Name.Name, decl)
		} else if receiver := receiverName(decl.Recv); receiver != "" {
			add(receiver, decl)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				add(spec.Name.Name, spec)
				// A method may be declared on an alias, and belongs to the type behind it.
				if spec.Assign.IsValid() {
					for node := range ast.Preorder(spec.Type) {
						if id, ok := node.(*ast.Ident); ok && namesOneType(spec.Type) {
							add(id.Name, spec.Name)
						}
					}
				}
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					if decl.Tok == token.CONST { // iota and implicit values tie a block together
						add(name.Name, decl)
					} else {
						add(name.Name, spec)
					}
				}
			}
		}
	}
}

// receiverName returns the T of (t *T[P]).
func receiverName(receiver *ast.FieldList) string {
	for _, field := range receiver.List {
		for node := range ast.Preorder(field.Type) {
			if id, ok := node.(*ast.Ident); ok {
				return id.Name
			}
		}
	}
	return ""
}

// namesOneType reports whether an expression is T or *T.
func namesOneType(e ast.Expr) bool {
	if pointer, ok := ast.Unparen(e).(*ast.StarExpr); ok {
		e = pointer.X
	}
	_, ok := ast.Unparen(e).(*ast.Ident)
	return ok
}

func (p *pruner) need(name string) {
	for _, part := range p.declaring[name] {
		if !p.kept[part.node] {
			p.kept[part.node] = true
			p.queue = append(p.queue, part)
		}
	}
	delete(p.declaring, name)
}

// scan drops what has no bearing on types from a node, and needs the names in the rest.
func (p *pruner) scan(file *ast.File, root ast.Node) {
	if variables, ok := root.(*ast.ValueSpec); ok && variables.Type != nil {
		variables.Values = nil
	}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			p.need(node.Name)
		case *ast.SelectorExpr:
			if x, ok := node.X.(*ast.Ident); ok {
				p.qualifiers[qualifier{file, x.Name}] = true
			}
			ast.Inspect(node.X, visit)
			return false
		case *ast.Field:
			ast.Inspect(node.Type, visit)
			return false
		case *ast.BlockStmt:
			node.List = nil
		case *ast.CompositeLit:
			if !countsElements(node) {
				node.Elts = nil
			}
		}
		return true
	}
	ast.Inspect(root, visit)
}

// countsElements reports whether a literal is a [...]T{}.
func countsElements(literal *ast.CompositeLit) bool {
	array, ok := literal.Type.(*ast.ArrayType)
	if ok {
		_, ok = array.Len.(*ast.Ellipsis)
	}
	return ok
}

func (p *pruner) sweep(file *ast.File, nameOf func(string) string) {
	unused := func(spec *ast.ImportSpec) bool {
		path, _ := strconv.Unquote(spec.Path.Value)
		name := nameOf(path)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		return name != "." && !p.qualifiers[qualifier{file, name}]
	}
	file.Imports = slices.DeleteFunc(file.Imports, unused)
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		block, ok := decl.(*ast.GenDecl)
		if !ok || block.Tok == token.CONST {
			return !p.kept[decl]
		}
		block.Specs = slices.DeleteFunc(block.Specs, func(spec ast.Spec) bool {
			if imported, ok := spec.(*ast.ImportSpec); ok {
				return unused(imported)
			}
			return !p.kept[spec]
		})
		return len(block.Specs) == 0
	})
}
