package checks

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/inventory"
)

// A wrapper is a function that does nothing but make one check of its parameters.
type wrapper struct {
	Name  string // as by facts.LocalName
	Shape shape
	Via   *target // if set, the check is made by another package's function
}

// A target is a call that a summary cannot look into. With Params, the wrapper has its shape.
// Without, it is made under a condition, which is the wrapper's Shape if the target just fails.
type target struct {
	Path, Name string
	Params     []int // the wrapper's parameter for each argument, from 1; 0 for none
}

// wrappers is the summary of a package.
type wrappers struct{ All []wrapper } // sorted by name

var wrapperFacts = facts.Analyzer("wrappers", summarise)

func summarise(pass *analysis.Pass) *wrappers {
	// Few files have a function that takes a test, and only those are read.
	var files []*ast.File
	var exported []*types.Func
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok {
				continue
			}
			if fn, ok := pass.TypesInfo.Defs[decl.Name].(*types.Func); ok && mayWrap(fn.Signature()) {
				if !slices.Contains(files, file) {
					files = append(files, file)
				}
				if fn.Exported() {
					exported = append(exported, fn)
				}
			}
		}
	}
	summary := &wrappers{}
	if len(exported) == 0 {
		return summary
	}
	r := newReader(pass, inspector.New(files).Root())
	for _, fn := range exported {
		if w := r.wrapper(fn); w != nil {
			summary.All = append(summary.All, *w)
		}
	}
	slices.SortStableFunc(summary.All, func(a, b wrapper) int { return strings.Compare(a.Name, b.Name) })
	return summary
}

// mayWrap rules out, by the signature alone, functions that make a value or cannot get at a test.
func mayWrap(sig *types.Signature) bool {
	if results := sig.Results(); results.Len() > 1 || results.Len() == 1 && results.At(0).Type() != types.Typ[types.Bool] {
		return false
	}
	params := slices.Collect(sig.Params().Variables())
	if slices.ContainsFunc(params, func(p *types.Var) bool { return IsHandle(p.Type()) }) {
		return len(params) > 1
	}
	return len(params) > 0 && sig.Recv() != nil && hasHandle(sig.Recv().Type())
}

// hasHandle reports whether a type is a struct with a test in a field.
func hasHandle(t types.Type) bool {
	if named := facts.Named(t); named != nil {
		if s, ok := named.Underlying().(*types.Struct); ok {
			return slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return IsHandle(f.Type()) })
		}
	}
	return false
}

// helper recognises a call of the project's own function that may check its arguments.
func (r *reader) helper(c *Check) bool {
	if c.Callee.Pkg() == nil || inventory.IsRunner(c.Callee) {
		return false
	}
	receiver := Receiver(r.info, c.Call)
	if receiver != nil && hasHandle(r.info.TypeOf(receiver)) {
		c.Handle = receiver
	} else if receiver != nil {
		c.Operands = append(c.Operands, receiver)
	}
	for _, arg := range c.Call.Args {
		if IsHandle(r.info.TypeOf(arg)) {
			c.Handle = arg
		} else {
			c.Operands = append(c.Operands, arg)
		}
	}
	if len(c.Operands) == 0 {
		return false
	}
	c.Form = Helper
	if w := r.wrapper(c.Callee); w != nil && w.Via == nil && !c.Call.Ellipsis.IsValid() {
		c.Form, c.Claim = Wrapper, w.Shape.claim(c.Callee, c.Call.Args)
		c.Message = slices.DeleteFunc(slices.Clone(c.Operands), func(e ast.Expr) bool { return e == c.Got || e == c.Want || e == receiver })
		c.Operands = slices.DeleteFunc(c.Operands, func(e ast.Expr) bool { return e != c.Got && e != c.Want })
		return c.Relation != Other
	}
	return c.Handle != nil
}

// wrapper returns what a function, or a variable that holds a literal, wraps; or nil.
func (r *reader) wrapper(callee types.Object) *wrapper {
	fn, _ := callee.(*types.Func)
	if callee.Pkg() != r.pkg {
		if fn == nil || r.imported == nil || !mayWrap(fn.Signature()) || strings.HasPrefix(pathOf(fn), testifyModule) {
			return nil
		}
		return r.importedWrapper(pathOf(fn), facts.LocalName(fn))
	}
	w, known := r.wrappers[callee]
	if known {
		return w
	}
	r.wrappers[callee] = nil // for a function that calls itself
	if decl, ok := r.decls[fn]; ok && decl.Node().(*ast.FuncDecl).Body != nil {
		w = r.wrap(callee, fn.Signature(), decl.ChildAt(edge.FuncDecl_Body, -1))
	} else if v, ok := callee.(*types.Var); ok {
		if lit, ok := r.Only(v).(*ast.FuncLit); ok {
			if body, ok := r.Mentions(v)[0].Parent().FindNode(lit.Body); ok {
				w = r.wrap(callee, r.info.TypeOf(lit).(*types.Signature), body)
			}
		}
	}
	r.wrappers[callee] = w
	return w
}

func (r *reader) importedWrapper(path, name string) *wrapper {
	summary := r.imported.Package(path)
	if summary == nil {
		return nil
	}
	i, ok := slices.BinarySearchFunc(summary.All, name, func(w wrapper, name string) int { return strings.Compare(w.Name, name) })
	if !ok {
		return nil
	}
	w := summary.All[i]
	if w.Via == nil {
		return &w
	}
	inner := r.importedWrapper(w.Via.Path, w.Via.Name)
	if inner != nil && inner.Shape.Relation == Fail {
		if w.Via.Params != nil {
			return inner
		}
		return &wrapper{Name: name, Shape: w.Shape}
	}
	if inner == nil || max(inner.Shape.Got, inner.Shape.Want) > len(w.Via.Params) {
		return nil
	}
	params := append([]int{0}, w.Via.Params...)
	s := inner.Shape
	if s.Got, s.Want = params[s.Got], params[s.Want]; s.Got == 0 || s.Want == 0 && inner.Shape.Want != 0 {
		return nil
	}
	return &wrapper{Name: name, Shape: s}
}

func (r *reader) wrap(fn types.Object, sig *types.Signature, body inspector.Cursor) *wrapper {
	work := slices.DeleteFunc(slices.Collect(body.Children()), r.incidental)
	if len(work) != 1 || !simple(work[0].Node()) {
		return nil
	}
	inside := r.checks(work[0])
	if len(inside) != 1 {
		return nil
	}
	c := inside[0]
	var via *target
	if callee, ok := c.Callee.(*types.Func); ok && c.Form == Helper && r.imported == nil && callee.Pkg() != r.pkg {
		via = &target{Path: pathOf(callee), Name: facts.LocalName(callee)}
		if len(Guards(c.At)) == 0 {
			for _, arg := range c.Call.Args {
				via.Params = append(via.Params, r.parameter(arg, sig))
			}
			return &wrapper{Name: facts.LocalName(fn), Via: via}
		}
		if inside = r.conditional(c); len(inside) != 1 {
			return nil
		}
		c = inside[0]
	}
	if len(c.Guards) > 0 || len(Guards(c.At)) > 0 || Aborts(c.Callee) && sig.Results().Len() > 0 {
		return nil
	}
	if c.Relation == Fail && c.Handle != nil && work[0] == c.At.Parent() {
		return &wrapper{Name: facts.LocalName(fn), Shape: shape{Relation: Fail}}
	}
	s, ok := r.shapeOf(c.Claim, sig)
	if !ok {
		return nil
	}
	return &wrapper{Name: facts.LocalName(fn), Shape: s, Via: via}
}

// incidental reports whether a statement is t.Helper(), or returns without doing more.
func (r *reader) incidental(stmt inspector.Cursor) bool {
	switch stmt := stmt.Node().(type) {
	case *ast.ExprStmt:
		_, callee := r.called(stmt.X)
		return callee != nil && callee.Name() == "Helper"
	case *ast.ReturnStmt:
		return len(stmt.Results) == 0 || r.info.Types[stmt.Results[0]].Value != nil
	}
	return false
}

// simple reports whether a statement can be one check, made once.
func simple(stmt ast.Node) bool {
	switch stmt.(type) {
	case *ast.IfStmt, *ast.ExprStmt, *ast.ReturnStmt:
	default:
		return false
	}
	for n := range ast.Preorder(stmt) {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.FuncLit:
			return false
		}
	}
	return true
}

// shapeOf restates a claim about a function's parameters by their positions.
func (r *reader) shapeOf(c Claim, sig *types.Signature) (shape, bool) {
	s := shape{Relation: c.Relation, Negated: c.Negated, Got: r.parameter(c.Got, sig), Want: r.parameter(c.Want, sig)}
	return s, c.Relation != Other && s.Got > 0 && (s.Want > 0 || c.Want == nil) && s.Got != s.Want
}

// parameter returns the position, from 1, of the unchanged parameter that an expression names, or 0.
func (r *reader) parameter(e ast.Expr, sig *types.Signature) int {
	v := r.Variable(e)
	i := slices.Index(slices.Collect(sig.Params().Variables()), v)
	if i < 0 || sig.Variadic() && i == sig.Params().Len()-1 {
		return 0
	}
	for _, mention := range r.Mentions(v)[1:] {
		if _, ok := Assigned(mention); ok {
			return 0
		}
	}
	return i + 1
}
