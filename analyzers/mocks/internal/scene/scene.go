// Package scene answers "what runs together with this expectation?". An expectation in a
// table's row meets that row and the loop, one in a subtest meets its parents and the
// set-up, and neither meets its siblings.
package scene

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/internal/inventory"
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
	unkeyed         map[*types.Var][]inspector.Cursor // the values that literals give to a field by position
	storesOf        map[*types.Var][]inspector.Cursor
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

	index  *Index
	focus  inspector.Cursor // the innermost row or subtest; invalid for the whole test
	roots  []inspector.Cursor
	inside map[ast.Node]bool // true for a root, false for a sibling of the focus

	callers   map[ast.Node][]*ast.CallExpr
	resolving map[*ast.CallExpr]bool // the calls whose callees are being looked for
	words     []string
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
	if at, ok := s.index.inv.Root.FindByPos(o.asked, o.asked+1); ok {
		for outer := range at.Enclosing((*ast.CallExpr)(nil), (*ast.RangeStmt)(nil)) {
			if _, loop := outer.Node().(*ast.RangeStmt); loop || s.index.isSubtest(outer) {
				// A parent's value is shared by its subtests.
				return outer == s.focus || !outer.Contains(s.focus)
			}
		}
	}
	return false
}

// Contains reports whether a node of a test file is part of the scene.
func (s *Scene) Contains(at inspector.Cursor) bool {
	for outer := range at.Enclosing() {
		if inside, ok := s.inside[outer.Node()]; ok {
			return inside
		}
	}
	return false
}

// Nodes yields all the scene's syntax.
func (s *Scene) Nodes() iter.Seq[inspector.Cursor] {
	return func(yield func(inspector.Cursor) bool) {
		more := true
		for i := 0; more && i < len(s.roots); i++ { // The roots grow while the scene is made.
			root := s.roots[i]
			root.Inspect(nil, func(at inspector.Cursor) bool {
				if !more || at != root && s.inside[at.Node()] {
					return false
				}
				if s.isSibling(at) {
					s.inside[at.Node()] = false
					return false
				}
				more = yield(at)
				return more
			})
		}
	}
}

// Calls yields the calls in the scene.
func (s *Scene) Calls() iter.Seq[*ast.CallExpr] {
	return func(yield func(*ast.CallExpr) bool) {
		for at := range s.Nodes() {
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
	x.scenes, x.storesOf = map[sceneKey]*Scene{}, map[*types.Var][]inspector.Cursor{}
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
	x.declarations, x.cursors, x.unkeyed = map[types.Object]inspector.Cursor{}, map[ast.Node]inspector.Cursor{}, map[*types.Var][]inspector.Cursor{}
	for _, test := range x.inv.Tests {
		x.cursors[test.Node] = inspector.Cursor{}
	}
	for at := range x.inv.Root.Preorder((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil), (*ast.CallExpr)(nil), (*ast.CompositeLit)(nil)) {
		switch node := at.Node().(type) {
		case *ast.FuncDecl:
			x.declarations[x.info.Defs[node.Name]], x.cursors[node] = at, at
		case *ast.FuncLit:
			x.cursors[node] = at
		case *ast.CallExpr:
			if _, isTest := x.cursors[node]; isTest {
				x.cursors[node] = at
			}
		case *ast.CompositeLit:
			for field, value := range x.fields(at) {
				if value.Parent() == at {
					x.unkeyed[field] = append(x.unkeyed[field], value)
				}
			}
		}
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
	s := &Scene{Test: test, index: x, focus: focus, inside: map[ast.Node]bool{}, resolving: map[*ast.CallExpr]bool{}}
	x.scenes[key] = s
	s.add(x.cursors[test.Node])
	for _, fn := range slices.Concat([]inventory.Func{test.Body}, test.SetUp, test.CleanUp, x.fixtures(test)) {
		s.add(x.cursors[fn.Node])
	}
	for at := range s.Nodes() {
		if name, ok := at.Node().(*ast.Ident); ok {
			s.addDeclaration(x.info.Uses[name])
		}
		s.Expectations = append(s.Expectations, x.expectationsAt[at.Node()]...)
		s.Checks = append(s.Checks, x.checksAt[at.Node()]...)
		s.Verifications = append(s.Verifications, x.verificationsAt[at.Node()]...)
	}
	return s
}

// fixtures returns what runs once, for a test among others.
func (x *Index) fixtures(test *inventory.Test) (bodies []inventory.Func) {
	for _, fixture := range x.inv.Fixtures {
		if fixture.Runner == "" && fixture.Suite == nil || fixture.Runner == test.Runner && fixture.Suite == test.Suite {
			bodies = append(bodies, fixture.Body)
		}
	}
	if test.Framework == inventory.Testify { // The runner may fill the suite's fields.
		if i := slices.IndexFunc(x.inv.Tests, func(t *inventory.Test) bool { return t.Name == test.Runner }); i >= 0 {
			bodies = append(bodies, x.inv.Tests[i].Body)
		}
	}
	return bodies
}

func (s *Scene) add(root inspector.Cursor) {
	if root.Valid() && !s.Contains(root) {
		s.roots, s.inside[root.Node()] = append(s.roots, root), true
	}
}

// addDeclaration takes in a helper, or a variable of the package or of a Ginkgo container.
func (s *Scene) addDeclaration(obj types.Object) {
	switch obj := obj.(type) {
	case *types.Func:
		s.add(s.index.declarations[obj.Origin()])
	case *types.Var:
		mentions := s.index.checks.Mentions(obj)
		if body := s.Test.Node; obj.IsField() || body.Pos() <= obj.Pos() && obj.Pos() < body.End() {
			return
		}
		if i := slices.IndexFunc(mentions, func(at inspector.Cursor) bool { return at.Node().Pos() == obj.Pos() }); i >= 0 {
			if value, _ := checks.Assigned(mentions[i]); value != nil {
				s.add(mentions[i].Parent())
			}
		}
	}
}
