package scene

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"testlint/analyzers/internal/checks"
)

// An Origin is where a value comes from, as far back as the scene shows.
type Origin struct {
	// Expr makes the value. It is nil if the scene does not set Holder, or not visibly.
	Expr ast.Expr
	// Holder is the first variable or field that has the value, or nil.
	Holder *types.Var

	asked token.Pos // the outermost call of a helper that returns it, or else where it is made
}

// A Value is an expression, or one result of a call.
type Value struct {
	Expr   ast.Expr // nil if it is not written out, as in a range clause
	result int
}

// Origins follows an expression through variables, fields, parameters and the results of
// helpers. It ignores the order of statements, so it lists every value that may arrive.
func (s *Scene) Origins(e ast.Expr) []Origin {
	key := traced{expr: e}
	if v := s.Variable(e); v != nil && s.unwrap(e) == nil {
		key = traced{variable: v}
	}
	if found, ok := s.origins[key]; ok {
		return found
	}
	t := tracer{Scene: s, seen: map[Value]bool{}}
	t.trace(Value{Expr: e}, Origin{})
	if len(s.resolving) == 0 { // Otherwise it may be partial.
		s.origins[key] = t.found
	}
	return t.found
}

// A traced is a variable, whose mentions all have the same origins, or else another expression.
type traced struct {
	variable *types.Var
	expr     ast.Expr
}

// Identity returns a value that is equal for two origins if they are the same place.
func (o Origin) Identity() Origin {
	if o.Expr != nil {
		return Origin{Expr: o.Expr}
	}
	return Origin{Holder: o.Holder}
}

// Same reports whether two expressions may have their value from one place.
func (s *Scene) Same(a, b ast.Expr) bool {
	others := s.Origins(b)
	return slices.ContainsFunc(s.Origins(a), func(o Origin) bool {
		return slices.ContainsFunc(others, func(other Origin) bool { return o.Identity() == other.Identity() })
	})
}

type tracer struct {
	*Scene
	seen  map[Value]bool
	found []Origin
}

// trace goes on from a value, with what is known of its origin so far.
func (t *tracer) trace(value Value, o Origin) {
	if value.Expr == nil {
		if o.Holder != nil {
			o.asked = cmp.Or(o.asked, o.Holder.Pos())
		}
		t.found = append(t.found, o)
		return
	}
	if t.seen[value] {
		return
	}
	t.seen[value] = true

	var next []Value
	if inner := t.unwrap(value.Expr); inner != nil {
		next = []Value{{Expr: inner}}
	} else if v := t.Variable(value.Expr); v != nil {
		if o.Holder, next = v, t.Values(v); len(next) == 0 {
			next = []Value{{}}
		}
	} else {
		o.asked = cmp.Or(o.asked, value.Expr.Pos())
		if call, ok := value.Expr.(*ast.CallExpr); ok {
			next = t.results(call, value.result)
		}
	}
	if len(next) == 0 {
		o.Expr = value.Expr
		t.found = append(t.found, o)
	}
	for _, value := range next {
		t.trace(value, o)
	}
}

// unwrap returns the part of an expression that stands for the same thing, or nil.
func (s *Scene) unwrap(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return e.X
	case *ast.StarExpr:
		return e.X
	case *ast.TypeAssertExpr:
		return e.X
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return e.X
		}
	case *ast.SelectorExpr:
		if v := s.Variable(e); v != nil && v.Embedded() && v.Name() == "Mock" {
			return e.X
		}
	case *ast.CallExpr:
		if s.index.info.Types[e.Fun].IsType() {
			return e.Args[0]
		}
		if selector, ok := e.Fun.(*ast.SelectorExpr); ok && selector.Sel.Name == "EXPECT" {
			return selector.X
		}
	}
	return nil
}

// Variable returns the variable or field that an expression names, or nil.
func (s *Scene) Variable(e ast.Expr) *types.Var {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		e = selector.Sel
	}
	if v := s.index.checks.Variable(e); v != nil {
		return v.Origin()
	}
	return nil
}

// Values returns all that the scene stores in a variable, field or parameter.
func (s *Scene) Values(v *types.Var) (values []Value) {
	if s.stores == nil {
		s.findStores()
	}
	for _, store := range s.stores[v] {
		switch kind, i := store.ParentEdge(); kind {
		case edge.KeyValueExpr_Value, edge.CompositeLit_Elts:
			values = append(values, Value{Expr: store.Node().(ast.Expr)})
		case edge.Field_Names:
			values = append(values, s.arguments(store, v)...)
		default:
			value := Value{result: i}
			value.Expr, _ = checks.Assigned(store)
			if _, tuple := s.index.info.TypeOf(value.Expr).(*types.Tuple); !tuple {
				value.result = 0
			}
			values = append(values, value)
		}
	}
	return values
}

// findStores lists the places that give a variable a value: the names that are
// assigned or declared, and the values in struct literals.
func (s *Scene) findStores() {
	s.stores = map[*types.Var][]inspector.Cursor{}
	for _, at := range s.Nodes {
		for field, value := range s.index.fields(at) {
			s.stores[field] = append(s.stores[field], value)
		}
		value, stored := checks.Assigned(at)
		if !stored {
			continue
		}
		v := s.Variable(at.Node().(ast.Expr))
		switch kind := at.ParentEdgeKind(); {
		case v == nil:
		case kind == edge.Field_Names && v.Kind() != types.ParamVar && v.Kind() != types.RecvVar:
		case (kind == edge.ValueSpec_Names || kind == edge.UnaryExpr_X) && value == nil:
		default:
			s.stores[v] = append(s.stores[v], at)
		}
	}
}

// arguments returns what the scene's calls pass for a parameter.
func (s *Scene) arguments(name inspector.Cursor, param *types.Var) (values []Value) {
	for fn := range name.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		sig := s.index.signature(fn.Node())
		i := slices.Index(slices.Collect(sig.Params().Variables()), param)
		for _, call := range s.callersOf(fn.Node()) {
			if i < 0 || i >= len(call.Args) || sig.Variadic() && i == sig.Params().Len()-1 {
				return []Value{{}}
			}
			values = append(values, Value{Expr: call.Args[i]})
		}
		break
	}
	if len(values) == 0 {
		return []Value{{}}
	}
	return values
}

func (x *Index) signature(fn ast.Node) *types.Signature {
	if decl, ok := fn.(*ast.FuncDecl); ok {
		return x.info.Defs[decl.Name].(*types.Func).Signature()
	}
	return x.info.TypeOf(fn.(*ast.FuncLit)).(*types.Signature)
}

func (s *Scene) callersOf(fn ast.Node) []*ast.CallExpr {
	if s.callers == nil {
		// Finding one callee may ask for the callers of another, and gets those found so far.
		s.callers = map[ast.Node][]*ast.CallExpr{}
		for call := range s.Calls() {
			for _, callee := range s.callees(call) {
				s.callers[callee.Node()] = append(s.callers[callee.Node()], call)
			}
		}
	}
	return s.callers[fn]
}

// callees returns the functions of the test files that a call may run.
func (s *Scene) callees(call *ast.CallExpr) []inspector.Cursor {
	if fn := typeutil.StaticCallee(s.index.info, call); fn != nil {
		if decl, ok := s.index.declarations[fn.Origin()]; ok {
			return []inspector.Cursor{decl}
		}
		return nil
	}
	if s.resolving[call] {
		return nil
	}
	s.resolving[call] = true
	defer delete(s.resolving, call)
	return s.Functions(call.Fun)
}

// Functions returns the literals and declarations of the test files that an expression may stand for.
func (s *Scene) Functions(e ast.Expr) (found []inspector.Cursor) {
	for _, origin := range s.Origins(e) {
		if at, ok := s.index.cursors[s.index.inv.Resolve(origin.Expr).Node]; ok {
			found = append(found, at)
		}
	}
	return found
}

// results returns what the helpers that a call runs return at one position.
func (s *Scene) results(call *ast.CallExpr, i int) (values []Value) {
	for _, fn := range s.callees(call) {
		results := s.index.signature(fn.Node()).Results()
		fn.Inspect([]ast.Node{(*ast.FuncLit)(nil), (*ast.ReturnStmt)(nil)}, func(at inspector.Cursor) bool {
			switch ret, ok := at.Node().(*ast.ReturnStmt); {
			case !ok || i >= results.Len():
			case len(ret.Results) == 0:
				values = append(values, s.Values(results.At(i))...)
			case len(ret.Results) < results.Len():
				values = append(values, Value{ret.Results[0], i})
			case !s.index.info.Types[ret.Results[i]].IsNil(): // as beside an error
				values = append(values, Value{Expr: ret.Results[i]})
			}
			return at == fn
		})
	}
	return values
}
