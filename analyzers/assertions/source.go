package assertions

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/memo"
	"testlint/analyzers/internal/rule"
)

// source is a package's test files, with what the shared analyzers found in them.
type source struct {
	*rule.Pass
	info   *types.Info
	root   inspector.Cursor
	checks *checks.List
	mocks  *expectations.Set

	found    []rule.Diagnostic
	reported map[ast.Node]bool

	worked
}

// worked holds the answers that many findings share, each worked out on demand.
type worked struct {
	// about the package
	tables     *tables
	quoted     map[string][]*ast.BasicLit                   // the literals that name each test
	references map[types.Object][]*ast.Ident                // to what the test files declare
	stubs      map[types.Object][]*expectations.Expectation // by mock
	users      memo.Map[types.Object, *inventory.Test]
	mutators   memo.Map[*types.Package, *mutators]

	// about a test
	bodies    memo.Map[*inventory.Test, map[ast.Node]bool]
	watched   memo.Map[*inventory.Test, bool]
	lastJoins memo.Map[joinIn, token.Pos]

	// about a function or block
	topics       memo.Map[topicIn, bool]
	asserting    memo.Map[ast.Node, bool]
	steps        memo.Map[inspector.Cursor, []inspector.Cursor] // what may act in it
	surveys      memo.Map[inspector.Cursor, *survey]
	errorUses    memo.Map[errorIn, errorUse]
	rowChecks    memo.Map[ast.Node, []*checks.Check]
	lastCompared memo.Map[ast.Node, map[string]ast.Expr]
}

// run makes a rule of the functions that each look for one kind of fault.
func run(finders ...func(*source)) func(*rule.Pass) {
	return func(pass *rule.Pass) {
		for _, d := range find(pass, finders...) {
			pass.Report(d)
		}
	}
}

func find(pass *rule.Pass, finders ...func(*source)) []rule.Diagnostic {
	s := &source{Pass: pass, info: pass.TypesInfo, root: pass.Inventory.Root, checks: checks.Of(pass.Pass), mocks: expectations.Of(pass.Pass), reported: map[ast.Node]bool{}}
	for _, finder := range finders {
		finder(s)
	}
	return s.found
}

// report records a fault at a node, once, unless it lies in a benchmark, fuzz target or example.
func (s *source) report(at ast.Node, message, help string) {
	if !s.reported[at] && !s.outsideTests(at) {
		s.reported[at] = true
		s.found = append(s.found, rule.Diagnostic{At: at, Test: s.owner(at), Message: message, Help: help})
	}
}

// reportTest records a fault of a test as a whole.
func (s *source) reportTest(t *inventory.Test, message, help, cause string) {
	s.found = append(s.found, rule.Diagnostic{At: t.At, Test: t, Message: message, Help: help, Cause: cause})
}

func (s *source) outsideTests(node ast.Node) bool {
	for outer := range s.cursor(node).Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		var params *ast.FieldList
		switch fn := outer.Node().(type) {
		case *ast.FuncLit:
			params = fn.Type.Params
		case *ast.FuncDecl:
			if params = fn.Type.Params; fn.Recv == nil && inventory.IsOtherThanTest(fn.Name.Name) {
				return true
			}
		}
		if slices.ContainsFunc(params.List, func(p *ast.Field) bool { return types.TypeString(s.info.TypeOf(p.Type), nil) == "*testing.B" }) {
			return true
		}
	}
	return false
}

func (s *source) cursor(node ast.Node) inspector.Cursor {
	at, _ := s.Inventory.Cursor(node)
	return at
}

// declaration returns the declared function around a node, or nil.
func (s *source) declaration(node ast.Node) *ast.FuncDecl {
	for decl := range s.cursor(node).Enclosing((*ast.FuncDecl)(nil)) {
		return decl.Node().(*ast.FuncDecl)
	}
	return nil
}

// owner returns the test around a node, or the only test that uses the helper or table around it.
func (s *source) owner(node ast.Node) *inventory.Test {
	if t := s.Inventory.TestAt(node.Pos()); t != nil {
		return t
	}
	var name *ast.Ident
	for outer := range s.cursor(node).Enclosing((*ast.FuncDecl)(nil), (*ast.ValueSpec)(nil)) {
		switch outer := outer.Node().(type) {
		case *ast.FuncDecl:
			name = outer.Name
		case *ast.ValueSpec:
			name = outer.Names[0]
		}
	}
	return s.users.Get(s.info.Defs[name], s.onlyUser)
}

func (s *source) onlyUser(declared types.Object) (only *inventory.Test) {
	if s.references == nil {
		s.references = map[types.Object][]*ast.Ident{}
		for id := range nodes[*ast.Ident](s.root) {
			if obj := s.info.Uses[id]; s.inTestFiles(obj) {
				s.references[obj] = append(s.references[obj], id)
			}
		}
	}
	for _, id := range s.references[declared] {
		t := s.Inventory.TestAt(id.Pos())
		if t == nil || only != nil && t != only {
			return nil
		}
		only = t
	}
	return only
}

// callee returns the call that an expression is, and what it calls.
func (s *source) callee(e ast.Expr) (*ast.CallExpr, types.Object) {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok && call != nil {
		return call, typeutil.Callee(s.info, call)
	}
	return nil, nil
}

// inTestFiles reports whether the test files declare an object.
func (s *source) inTestFiles(obj types.Object) bool {
	return obj != nil && obj.Pkg() == s.Pkg && s.Inventory.FileOf(obj.Pos()) != nil
}

// underTest reports whether an object belongs to the package that these files test.
func (s *source) underTest(obj types.Object) bool {
	return packageOf(obj) == s.Inventory.Path && !s.inTestFiles(obj)
}

// asserts reports whether a node holds a check for certain.
func (s *source) asserts(node ast.Node) bool {
	return slices.ContainsFunc(s.checks.In(node), func(c *checks.Check) bool { return s.certain(c, 0) })
}

// certain looks a few calls deep into the test files' helpers.
func (s *source) certain(c *checks.Check, depth int) bool {
	if c.Form != checks.Helper {
		return c.Handle != nil || c.Form != checks.Condition || !checks.Aborts(c.Callee)
	}
	fn, ok := c.Callee.(*types.Func)
	if !ok || depth > 2 || !s.inTestFiles(fn) || s.Inventory.Declared(fn).Block == nil {
		return false
	}
	return slices.ContainsFunc(s.checks.In(s.Inventory.Declared(fn).Block), func(c *checks.Check) bool { return s.certain(c, depth+1) })
}
