package whitebox

import (
	"go/ast"
	"go/types"
)

// reach tells what a declaration of a test file uses, also through the test files' other declarations.
type reach struct {
	inside
	syntax map[types.Object][]ast.Node // of a type, its methods too: they can be called through interfaces
	direct map[ast.Node]*footprint
}

// A footprint is what one declaration uses itself.
type footprint struct {
	usesCode  bool
	callsAPI  bool       // it names an exported function or method of the code
	internals []ast.Node // where it uses something unexported
	helpers   []ast.Node
}

func (p inside) reach() *reach {
	r := &reach{p, map[types.Object][]ast.Node{}, map[ast.Node]*footprint{}}
	add := func(obj types.Object, n ast.Node) {
		if obj != nil {
			r.syntax[obj] = append(r.syntax[obj], n)
		}
	}
	for _, file := range p.Inventory.Files {
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				add(p.info.Defs[n.Name], n)
				add(p.receiver(n), n)
				return false
			case *ast.TypeSpec:
				add(p.info.Defs[n.Name], n)
			case *ast.ValueSpec:
				for _, name := range n.Names {
					add(p.info.Defs[name], n)
				}
			}
			return true
		})
	}
	return r
}

func (r *reach) footprintOf(n ast.Node) *footprint {
	if f := r.direct[n]; f != nil {
		return f
	}
	f := &footprint{}
	for at, obj := range r.uses(n) {
		fn, isFunc := obj.(*types.Func)
		switch {
		case r.hidden(obj):
			f.usesCode, f.internals = true, append(f.internals, at)
		case r.ofCode(obj):
			f.usesCode, f.callsAPI = true, f.callsAPI || isFunc
		case isFunc:
			f.helpers = append(f.helpers, r.syntax[fn.Origin()]...)
		default:
			f.helpers = append(f.helpers, r.syntax[obj]...)
		}
	}
	r.direct[n] = f
	return f
}

// from returns the joint footprint of some declarations and of all that they lead to.
func (r *reach) from(roots ...ast.Node) footprint {
	var sum footprint
	seen := map[ast.Node]bool{nil: true}
	for queue := roots; len(queue) > 0; queue = queue[1:] {
		if n := queue[0]; !seen[n] {
			seen[n] = true
			f := r.footprintOf(n)
			sum.usesCode, sum.callsAPI = sum.usesCode || f.usesCode, sum.callsAPI || f.callsAPI
			sum.internals, queue = append(sum.internals, f.internals...), append(queue, f.helpers...)
		}
	}
	return sum
}
