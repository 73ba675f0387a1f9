package outline

import (
	"go/ast"
	"go/token"
)

// prune returns the parts that exported names need, each with the spans inside it that they do not.
func prune(files []*file) map[ast.Node][]span {
	p := pruner{declaring: map[string][]part{}, kept: map[ast.Node][]span{}}
	for _, f := range files {
		for _, decl := range f.syntax.Decls {
			p.index(f, decl)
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
		p.kept[next.node] = p.scan(next)
	}
	return p.kept
}

type pruner struct {
	declaring map[string][]part // for the names not yet needed; methods come with their type
	queue     []part
	kept      map[ast.Node][]span
}

type span struct{ from, to token.Pos }

// A part stays or goes as a whole: a function, a type, a line of variables or a block of constants.
type part struct {
	file *file
	node ast.Node
}

func (p *pruner) index(f *file, decl ast.Decl) {
	add := func(name string, node ast.Node) { p.declaring[name] = append(p.declaring[name], part{f, node}) }
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			add(decl.Name.Name, decl)
		} else if len(decl.Recv.List) > 0 {
			add(typeName(decl.Recv.List[0].Type), decl)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				add(spec.Name.Name, spec)
				// A method may be declared on an alias, and belongs to the type behind it.
				if spec.Assign.IsValid() {
					add(typeName(spec.Type), spec.Name)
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

// typeName returns the T of *T[P], or "".
func typeName(e ast.Expr) string {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e.Name
	case *ast.StarExpr:
		return typeName(e.X)
	case *ast.IndexExpr:
		return typeName(e.X)
	case *ast.IndexListExpr:
		return typeName(e.X)
	}
	return ""
}

func (p *pruner) need(name string) {
	for _, part := range p.declaring[name] {
		if _, ok := p.kept[part.node]; !ok {
			p.kept[part.node] = nil
			p.queue = append(p.queue, part)
		}
	}
	delete(p.declaring, name)
}

// scan needs the names in a part, and returns the spans that have no bearing on types.
func (p *pruner) scan(in part) (cuts []span) {
	var visit func(ast.Node) bool
	only := func(node ast.Node) bool {
		if node != nil {
			ast.Inspect(node, visit)
		}
		return false
	}
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			p.need(node.Name)
		case *ast.SelectorExpr:
			if x, ok := node.X.(*ast.Ident); ok {
				in.file.qualifiers[x.Name] = true
			}
			return only(node.X)
		case *ast.Field:
			return only(node.Type)
		case *ast.BlockStmt:
			cuts = append(cuts, span{node.Lbrace + 1, node.Rbrace})
			return false
		case *ast.CompositeLit:
			if !countsElements(node) {
				only(node.Type)
				cuts = append(cuts, span{node.Lbrace + 1, node.Rbrace})
				return false
			}
		}
		return true
	}
	if variables, ok := in.node.(*ast.ValueSpec); ok && variables.Type != nil {
		only(variables.Type)
		return append(cuts, span{variables.Type.End(), variables.End()})
	}
	only(in.node)
	return cuts
}

// countsElements reports whether a literal is a [...]T{}.
func countsElements(literal *ast.CompositeLit) bool {
	array, ok := literal.Type.(*ast.ArrayType)
	if ok {
		_, ok = array.Len.(*ast.Ellipsis)
	}
	return ok
}
