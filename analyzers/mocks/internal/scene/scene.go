// Package scene answers "what runs together with this expectation?". An expectation in a
// table's row meets that row and the loop, one in a subtest meets its parents and the
// set-up, and neither meets its siblings.
package scene

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"regexp"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/memo"
)

// Requires lists what a pass must require to call New.
var Requires = []*analysis.Analyzer{inventory.Analyzer, checks.Analyzer, expectations.Analyzer}

// An Index makes the scenes of one package, as they are asked for. It is for one goroutine.
type Index struct {
	fset   *token.FileSet
	info   *types.Info
	inv    *inventory.Inventory
	checks *checks.List
	set    *expectations.Set

	expectationsAt  map[ast.Node][]*expectations.Expectation
	checksAt        map[ast.Node][]*checks.Check
	verificationsAt map[ast.Node][]expectations.Verification
	declarations    map[types.Object]inspector.Cursor // of the test files' functions
	cursors         map[ast.Node]inspector.Cursor     // of functions and tests
	parts           map[ast.Node]part                 // the rows and subtests
	besideParts     map[ast.Node][]inspector.Cursor   // the other children of a node that has parts
	runners         map[string]*inventory.Test
	comments        map[*ast.File]ast.CommentMap
	tests           map[*expectations.Expectation][]*inventory.Test
	scenes          map[sceneKey]*Scene
}

type sceneKey struct {
	test  *inventory.Test
	focus ast.Node
}

// New returns the index of a pass.
func New(pass *analysis.Pass) *Index {
	return &Index{fset: pass.Fset, info: pass.TypesInfo, inv: inventory.Of(pass), checks: checks.Of(pass), set: expectations.Of(pass)}
}

// A Scene is the code that runs for one test, or for one of its rows or subtests:
// the body, the set-up and clean-up, and the helpers of the test files that those use.
type Scene struct {
	Test          *inventory.Test
	Expectations  []*expectations.Expectation
	Verifications []expectations.Verification
	Checks        []*checks.Check
	Nodes         []inspector.Cursor // all its syntax

	index   *Index
	focus   inspector.Cursor  // the innermost row or subtest; invalid for the whole test
	subtest inspector.Cursor  // the innermost subtest around the focus, or invalid
	isRoot  map[ast.Node]bool // the functions and declarations that it is made of
	unread  []inspector.Cursor

	// These are worked out on demand.
	stores            map[*types.Var][]inspector.Cursor
	origins           map[traced][]Origin
	callers           map[ast.Node][]*ast.CallExpr
	resolving         map[*ast.CallExpr]bool // the calls whose callees are being looked for
	words, titleWords []string
	topics            memo.Map[*regexp.Regexp, bool]
}

// Of returns a scene for each test that states an expectation. There are none if no test does.
func (x *Index) Of(e *expectations.Expectation) []*Scene {
	x.build()
	var scenes []*Scene
	for _, test := range x.tests[e] {
		scenes = append(scenes, x.scene(test, x.focus(test, e.At)))
	}
	return scenes
}

// Shared returns the scene of all the code that may use the same value as an expression:
// this one if each row or subtest makes its own, or else the whole test.
func (s *Scene) Shared(e ast.Expr) *Scene {
	if s.focus.Valid() && slices.ContainsFunc(s.Origins(e), func(o Origin) bool { return !s.madeAnew(o) }) {
		return s.index.scene(s.Test, inspector.Cursor{})
	}
	return s
}

// Outlives reports whether a value is made once for several tests, as in SetupSuite.
func (s *Scene) Outlives(o Origin) bool {
	return slices.ContainsFunc(s.index.inv.Fixtures, func(f *inventory.Fixture) bool {
		return f.Node != nil && f.Node.Pos() <= o.asked && o.asked < f.Node.End()
	})
}

// madeAnew reports whether a value is made in a subtest, or in the loop over a table.
func (s *Scene) madeAnew(o Origin) bool {
	if at, ok := s.index.inv.ExprAt(o.asked); ok {
		for outer := range at.Enclosing((*ast.ExprStmt)(nil), (*ast.RangeStmt)(nil)) {
			if _, loop := outer.Node().(*ast.RangeStmt); loop || s.index.parts[outer.Node()] == subtest {
				// A parent's value is shared by its subtests.
				return outer == s.focus || !outer.Contains(s.focus)
			}
		}
	}
	return false
}

// Calls yields the calls in the scene.
func (s *Scene) Calls() iter.Seq[*ast.CallExpr] {
	return func(yield func(*ast.CallExpr) bool) {
		for _, at := range s.Nodes {
			if call, ok := at.Node().(*ast.CallExpr); ok && !yield(call) {
				return
			}
		}
	}
}

func (x *Index) build() {
	if x.scenes != nil {
		return
	}
	x.scenes, x.comments = map[sceneKey]*Scene{}, map[*ast.File]ast.CommentMap{}
	x.expectationsAt = group(x.set.All, func(e *expectations.Expectation) ast.Node { return e.At.Node() })
	x.checksAt = group(x.checks.All, func(c *checks.Check) ast.Node { return c.At.Node() })
	x.verificationsAt = group(x.set.Verifications, func(v expectations.Verification) ast.Node { return v.Call })
	x.indexSyntax()

	x.tests = map[*expectations.Expectation][]*inventory.Test{}
	for _, test := range x.inv.Tests {
		if test.Delegates {
			continue
		}
		for _, e := range x.scene(test, inspector.Cursor{}).Expectations {
			x.tests[e] = append(x.tests[e], test)
		}
	}
}

func group[T any](all []T, key func(T) ast.Node) map[ast.Node][]T {
	groups := map[ast.Node][]T{}
	for _, item := range all {
		groups[key(item)] = append(groups[key(item)], item)
	}
	return groups
}

func (x *Index) indexSyntax() {
	x.declarations, x.cursors, x.parts = map[types.Object]inspector.Cursor{}, map[ast.Node]inspector.Cursor{}, map[ast.Node]part{}
	x.besideParts, x.runners = map[ast.Node][]inspector.Cursor{}, map[string]*inventory.Test{}
	for _, test := range x.inv.Tests {
		x.cursors[test.Node] = inspector.Cursor{}
		if test.Framework == inventory.Testing {
			x.runners[test.Name] = test
		}
	}
	parents := map[inspector.Cursor]bool{}
	for at := range x.inv.Root.Preorder() {
		switch node := at.Node().(type) {
		case *ast.FuncDecl:
			x.declarations[x.info.Defs[node.Name]], x.cursors[node] = at, at
		case *ast.FuncLit:
			x.cursors[node] = at
		case *ast.CallExpr:
			if _, isTest := x.cursors[node]; isTest {
				x.cursors[node] = at
			}
		}
		if kind := x.classify(at); kind != 0 {
			x.parts[at.Node()] = kind
			parents[at.Parent()] = true
		}
	}
	for parent := range parents {
		x.besideParts[parent.Node()] = slices.DeleteFunc(slices.Collect(parent.Children()), func(at inspector.Cursor) bool { return x.parts[at.Node()] != 0 })
	}
}

func (x *Index) scene(test *inventory.Test, focus inspector.Cursor) *Scene {
	key := sceneKey{test: test}
	if focus.Valid() {
		key.focus = focus.Node()
	}
	if s, ok := x.scenes[key]; ok {
		return s
	}
	s := &Scene{
		Test: test, index: x, focus: focus, subtest: x.subtestAround(focus),
		isRoot: map[ast.Node]bool{}, origins: map[traced][]Origin{}, resolving: map[*ast.CallExpr]bool{},
	}
	x.scenes[key] = s
	s.add(x.cursors[test.Node])
	for _, fn := range slices.Concat([]inventory.Func{test.Body}, test.SetUp, test.CleanUp, x.fixtures(test)) {
		s.add(x.cursors[fn.Node])
	}
	for len(s.unread) > 0 { // Reading one root may add others.
		root := s.unread[0]
		s.unread = s.unread[1:]
		s.read(root)
	}
	return s
}

func (s *Scene) read(root inspector.Cursor) {
	x := s.index
	var visit func(at inspector.Cursor) bool
	visit = func(at inspector.Cursor) bool {
		node := at.Node()
		if s.isSibling(at) || at != root && s.isRoot[node] {
			return false
		}
		if name, ok := node.(*ast.Ident); ok {
			s.addDeclaration(x.info.Uses[name])
		}
		s.Nodes = append(s.Nodes, at)
		s.Expectations = append(s.Expectations, x.expectationsAt[node]...)
		s.Checks = append(s.Checks, x.checksAt[node]...)
		s.Verifications = append(s.Verifications, x.verificationsAt[node]...)
		children, skips := s.withoutSiblings(at)
		for _, child := range children {
			child.Inspect(nil, visit)
		}
		return !skips
	}
	root.Inspect(nil, visit)
}

// fixtures returns what runs once, for a test among others.
func (x *Index) fixtures(test *inventory.Test) (bodies []inventory.Func) {
	for _, fixture := range x.inv.Fixtures {
		if fixture.Runner == "" && fixture.Suite == nil || fixture.Runner == test.Runner && fixture.Suite == test.Suite {
			bodies = append(bodies, fixture.Body)
		}
	}
	if runner := x.runners[test.Runner]; runner != nil && test.Framework == inventory.Testify { // It may fill the suite's fields.
		bodies = append(bodies, runner.Body)
	}
	return bodies
}

func (s *Scene) add(root inspector.Cursor) {
	if !root.Valid() {
		return
	}
	for outer := range root.Enclosing() {
		if s.isRoot[outer.Node()] {
			return
		}
	}
	s.unread, s.isRoot[root.Node()] = append(s.unread, root), true
}

// addDeclaration takes in a helper, or a variable of the package or of a Ginkgo container.
func (s *Scene) addDeclaration(obj types.Object) {
	switch obj := obj.(type) {
	case *types.Func:
		s.add(s.index.declarations[obj.Origin()])
	case *types.Var:
		if body := s.Test.Node; obj.IsField() || body.Pos() <= obj.Pos() && obj.Pos() < body.End() {
			return
		}
		mentions := s.index.checks.Stores(obj)
		if i := slices.IndexFunc(mentions, func(at inspector.Cursor) bool { return at.Node().Pos() == obj.Pos() }); i >= 0 {
			if value, _ := checks.Assigned(mentions[i]); value != nil {
				s.add(mentions[i].Parent())
			}
		}
	}
}
