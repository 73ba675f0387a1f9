package summary

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"testlint/analyzers/effects/internal/stdlib"
	"testlint/analyzers/internal/facts"
)

// Analyzer summarises each package. Its result is a *facts.Index[Package].
var Analyzer = facts.Analyzer("summary", Compile)

type compiler struct {
	fset *token.FileSet
	info *types.Info
	pkg  *types.Package
	out  *Package
	encoder

	fn         *function
	slots      map[*types.Var]slot
	refs       map[types.Object]*Ref
	typeRefs   map[types.Type]*Ref
	shapes     map[*types.Signature]*Shape
	localTypes map[types.Type]string
	unpromoted []namedType // types whose promoted methods are still to be written
	calls      map[string]bool
	scratch    []byte
}

// A function is the state of the Func being compiled.
type function struct {
	name    string
	depth   int // of nested literals
	inTest  bool
	results *types.Tuple
	slots   int64
	targets []target
	labels  map[string]int64
	jumps   int64
}

type slot struct {
	depth int
	index int64
}

type namedType struct {
	name string
	typ  types.Type
}

// Compile summarises the package of a pass.
func Compile(pass *analysis.Pass) *Package {
	c := &compiler{
		fset: pass.Fset, info: pass.TypesInfo, pkg: pass.Pkg, out: &Package{Path: pass.Pkg.Path()},
		encoder: encoder{ids: map[string]int64{}}, slots: map[*types.Var]slot{}, calls: map[string]bool{},
	}
	if pass.Module != nil {
		c.out.Module = pass.Module.Path
	}
	// Drivers order a package's files in different ways.
	files := slices.SortedStableFunc(slices.Values(pass.Files), func(a, b *ast.File) int {
		return cmp.Compare(c.fileName(a.Package), c.fileName(b.Package))
	})
	var inits []int32
	for _, file := range files {
		c.plugins(file)
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.GenDecl:
				c.packageLevel(decl)
			case *ast.FuncDecl:
				if index, isInit := c.declared(decl); isInit {
					inits = append(inits, index)
				}
			}
		}
	}
	for _, t := range c.unpromoted {
		c.promotedMethods(t)
	}
	delete(c.calls, c.out.Path)
	c.out.Inits = append(c.out.Inits, inits...)
	c.out.Calls = slices.Sorted(maps.Keys(c.calls))
	c.out.Strings = c.strings
	return c.out
}

func (c *compiler) fileName(pos token.Pos) string { return filepath.Base(c.fset.File(pos).Name()) }

func (c *compiler) position(pos token.Pos) (line, column int32) {
	p := c.fset.PositionFor(pos, false)
	return int32(p.Line), int32(p.Column)
}

// plugins notes the imports that exist only for their init functions, and those from the same module.
func (c *compiler) plugins(file *ast.File) {
	for _, spec := range file.Imports {
		name := c.info.PkgNameOf(spec)
		if name == nil {
			continue
		}
		path := name.Imported().Path()
		if (name.Name() == "_" || stdlib.Within(path, c.out.Module)) && !c.opaque(path) && !slices.Contains(c.out.Plugins, path) {
			c.out.Plugins = append(c.out.Plugins, path)
		}
	}
}

func (c *compiler) packageLevel(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			if obj := c.info.Defs[spec.Name]; obj != nil && !spec.Assign.IsValid() {
				c.unpromoted = append(c.unpromoted, namedType{obj.Name(), obj.Type()})
			}
		case *ast.ValueSpec:
			if decl.Tok == token.VAR && (len(spec.Values) > 0 || embedded(decl.Doc) || embedded(spec.Doc)) {
				c.initialiser(spec)
			}
		}
	}
}

func embedded(doc *ast.CommentGroup) bool {
	return doc != nil && slices.ContainsFunc(doc.List, func(c *ast.Comment) bool { return strings.HasPrefix(c.Text, "//go:embed") })
}

// initialiser makes a function of a package variable's value, to be run when the variable is first used.
func (c *compiler) initialiser(spec *ast.ValueSpec) {
	name, acts := spec.Names[0].Name, false
	index := c.define(name, spec.Pos(), Anonymous, nil, func() Node {
		if len(spec.Values) == 0 {
			return assign(c.place(spec.Names[0]), Node{Op: Some})
		}
		body := c.variables(spec)
		acts = body.Op != Nothing
		return body
	})
	for _, id := range spec.Names {
		if id.Name != "_" {
			c.out.Vars = append(c.out.Vars, Variable{id.Name, index})
		}
	}
	if acts && (name == "_" || c.out.Funcs[index].Is(InTest)) {
		c.out.Inits = append(c.out.Inits, index)
	}
}

func (c *compiler) declared(decl *ast.FuncDecl) (index int32, isInit bool) {
	obj, ok := c.info.Defs[decl.Name].(*types.Func)
	if !ok {
		return 0, false
	}
	var flags Flags
	isInit = decl.Recv == nil && obj.Name() == "init"
	switch recv := obj.Signature().Recv(); {
	case isInit:
		flags |= Anonymous
	case recv != nil && isPointer(recv.Type()):
		flags |= PointerReceiver
	}
	if decl.Body == nil && slices.ContainsFunc(c.pkg.Imports(), func(p *types.Package) bool { return p.Path() == "syscall" }) {
		flags |= Foreign
		c.out.Acts = true
	}
	return c.define(facts.LocalName(obj), decl.Pos(), flags, obj.Signature(), func() Node { return c.body(decl.Body) }), isInit
}

func (c *compiler) body(b *ast.BlockStmt) Node {
	if b == nil { // It is written in assembly.
		return node(Return, slices.Repeat([]Node{{Op: Unknown}}, c.fn.results.Len())...)
	}
	var start []Node
	for result := range c.fn.results.Variables() {
		if result.Name() != "" {
			start = append(start, assign(c.variable(result), Node{Op: Zero}))
		}
	}
	return block(append(start, c.statements(b.List))...)
}

// define adds a Func and returns its index.
func (c *compiler) define(name string, pos token.Pos, flags Flags, sig *types.Signature, body func() Node) int32 {
	outer := c.fn
	defer func() { c.fn = outer }()
	c.fn = &function{name: name}
	if outer != nil {
		c.fn.depth = outer.depth + 1
	}
	var file string
	var line, column int32
	if pos.IsValid() {
		file = c.fileName(pos)
		line, column = c.position(pos)
	}
	if c.fn.inTest = strings.HasSuffix(file, "_test.go"); c.fn.inTest {
		flags |= InTest
	}
	if sig != nil {
		c.fn.results = sig.Results()
		if sig.Recv() != nil {
			c.variable(sig.Recv())
		}
		for _, list := range []*types.Tuple{sig.Params(), sig.Results()} {
			for v := range list.Variables() {
				c.variable(v)
			}
		}
	}
	results := int32(c.fn.results.Len())
	params := int32(c.fn.slots) - results
	tree := body()
	c.scratch = c.node(c.scratch[:0], &tree)
	c.out.Funcs = append(c.out.Funcs, Func{
		Name: name, File: file, Line: line, Column: column, Flags: flags,
		Params: params, Results: results, Slots: int32(c.fn.slots), Code: slices.Clone(c.scratch),
	})
	return int32(len(c.out.Funcs) - 1)
}

// promotedMethods writes the methods that a struct gets from its embedded fields.
func (c *compiler) promotedMethods(t namedType) {
	s, ok := t.typ.Underlying().(*types.Struct)
	if !ok || !slices.ContainsFunc(slices.Collect(s.Fields()), (*types.Var).Embedded) {
		return
	}
	pointer := types.NewPointer(t.typ)
	for sel := range types.NewMethodSet(pointer).Methods() {
		if len(sel.Index()) > 1 {
			c.define(t.name+"."+sel.Obj().Name(), token.NoPos, Promoted, nil, func() Node {
				return c.methodValue(c.temporary(), pointer, sel)
			})
		}
	}
}

// variable returns the place of a variable, and gives a local one its slot on first sight.
func (c *compiler) variable(v *types.Var) Node {
	if v.Pkg() != nil && (v.Pkg() != c.pkg || v.Parent() == c.pkg.Scope()) {
		return Node{Op: Global, Ref: c.ref(v)}
	}
	s, ok := c.slots[v]
	if !ok {
		s = slot{c.fn.depth, c.temporary().N}
		c.slots[v] = s
	}
	return Node{Op: Var, N: s.index, Up: uint8(c.fn.depth - s.depth)}
}

func (c *compiler) temporary() Node {
	c.fn.slots++
	return Node{Op: Var, N: c.fn.slots - 1}
}
