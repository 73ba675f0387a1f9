package assertions

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/rule"
)

func unreached() *rule.Rule {
	return &rule.Rule{
		ID: "unreached-assertion", Family: rule.Assertions, Preset: rule.Default, Severity: rule.Warning,
		Summary: "Checks that provably may not run.",
		Why: "`go test` prints `ok` for checks that it never came to." + ` The rule knows these kinds:

- a ` + "`TestMain` that never calls `m.Run`" + `;
- a suite that is never given to ` + "`suite.Run`, and Ginkgo specs with no `RunSpecs`" + `, reported at each test;
- a loop over an empty table;
- an asserting closure that nothing calls, in a variable or in a table's field;
- an asserting goroutine after whose start the test never waits for anything.`,
		LeavesAlone: []string{
			"Server loops, and goroutines that may be joined through I/O or through the code under test.",
			"A runner in the other half (`p` or `p_test`) of the test binary, behind a helper, or in a file that a build constraint excludes.",
			"A `TestMain` in a file with a build constraint, which switches the tests off on purpose.",
			"Checks after a deliberate skip.",
		},
		Example: example(`
func TestTotal(t *testing.T) {
	go func() {
		assert.Equal(t, 450, shop.Total(150, 300))
	}()
}`, `
func TestTotal(t *testing.T) {
	total := make(chan int)
	go func() { total <- shop.Total(150, 300) }()
	assert.Equal(t, 450, <-total)
}`),
		Requires: requires(),
		Run:      run((*source).idleMain, (*source).orphans, (*source).emptyTables, (*source).uncalledClosures, (*source).uncalledColumns, (*source).abandonedGoroutines),
	}
}

func (s *source) idleMain() {
	for _, fixture := range s.Inventory.Fixtures {
		if fixture.Kind != inventory.Main || constrained(s.Inventory.FileOf(fixture.Node.Pos())) {
			continue
		}
		m := fixture.Body.Object.Signature().Params().At(0)
		if !slices.ContainsFunc(s.checks.Mentions(m), isUse) {
			s.report(fixture.Node.(*ast.FuncDecl).Name, "TestMain never calls m.Run, so none of the package's tests run", "call m.Run() once the set-up is done")
		}
	}
}

func constrained(file *ast.File) bool {
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return strings.HasPrefix(c.Text, "//go:build") })
	})
}

func (s *source) orphans() {
	for _, t := range s.Inventory.Tests {
		switch {
		case !t.Orphan:
		case t.Suite != nil:
			suite := t.Suite.Obj().Name()
			s.reportTest(t, fmt.Sprintf("%s never runs: no test gives %s to suite.Run", t.Name, suite),
				fmt.Sprintf("add a test that calls suite.Run(t, new(%s))", suite), "unrun "+s.Inventory.Path+"."+suite)
		default:
			s.reportTest(t, fmt.Sprintf("spec %q never runs: no test of the package calls RunSpecs", t.Name),
				"add a test that calls RunSpecs, as ginkgo bootstrap does", "unrun "+s.Inventory.Path)
		}
	}
}

// live reports whether a node is outside every test that always skips.
func (s *source) live(node ast.Node) bool {
	t := s.Inventory.TestAt(node.Pos())
	return t == nil || !s.skips(t.Body.Block)
}

func (s *source) emptyTables() {
	for loop := range nodes[*ast.RangeStmt](s.root) {
		if s.empty(loop.X) && len(s.checks.In(loop.Body)) > 0 && s.live(loop) {
			name := show(loop.X)
			if s.checks.Variable(loop.X) == nil {
				name = "the table"
			}
			s.report(loop.X, name+" is empty, so the checks in this loop never run", "add rows, or delete the loop")
		}
	}
}

// empty reports whether an expression is a slice or map that never has an element.
func (s *source) empty(e ast.Expr) bool {
	switch s.info.TypeOf(e).Underlying().(type) {
	case *types.Slice, *types.Map:
	default:
		return false
	}
	if s.startsEmpty(e) {
		return true
	}
	v := s.checks.Variable(e)
	if v == nil || !s.inTestFiles(v) || v.Kind() != types.LocalVar && v.Kind() != types.PackageVar {
		return false
	}
	mentions := s.checks.Mentions(v)
	if _, declared := checks.Assigned(mentions[0]); !declared && v.Kind() == types.LocalVar {
		return false // A type switch gives it a value.
	}
	for _, mention := range mentions {
		value, assigned := checks.Assigned(mention)
		switch {
		case role(mention) == edge.RangeStmt_X:
		case assigned && (s.startsEmpty(value) || value == nil && role(mention) == edge.ValueSpec_Names):
		default:
			return false
		}
	}
	return v.Kind() == types.LocalVar || !s.Inventory.NamedNextDoor(v.Name())
}

func (s *source) startsEmpty(e ast.Expr) bool {
	if call, callee := s.callee(e); callee == types.Universe.Lookup("make") {
		return len(call.Args) == 1 || s.zero(call.Args[1])
	}
	lit, ok := ast.Unparen(e).(*ast.CompositeLit)
	return ok && len(lit.Elts) == 0
}

func (s *source) uncalledClosures() {
	for lit, at := range nodes[*ast.FuncLit](s.root) {
		var name ast.Expr
		switch kind, i := at.ParentEdge(); kind {
		case edge.AssignStmt_Rhs:
			name = at.Parent().Node().(*ast.AssignStmt).Lhs[i]
		case edge.ValueSpec_Values:
			name = at.Parent().Node().(*ast.ValueSpec).Names[i]
		default:
			continue
		}
		v := s.checks.Variable(name)
		if !s.asserts(lit) || !s.live(lit) {
			continue
		}
		if discarded(at) && !s.speaksOf(at, crashIntent) {
			s.report(lit.Type, "nothing calls this function, so its checks never run", "call it, or delete it")
		}
		if v == nil || v.Kind() != types.LocalVar || v.Name() == "_" {
			continue
		}
		if !slices.ContainsFunc(s.checks.Mentions(v), func(mention inspector.Cursor) bool { return !at.Contains(mention) && isUse(mention) }) {
			s.report(name, "nothing calls "+v.Name()+", so its checks never run", "call it, or delete it")
		}
	}
}

func (s *source) uncalledColumns() {
	for _, t := range s.allTables().all {
		for _, col := range t.columns {
			// A field with the name of an expectation is unfinished-assertion's.
			if len(col.reads) > 0 || expected(col.field) {
				continue
			}
			for _, value := range col.values {
				if lit, ok := value.(*ast.FuncLit); ok && s.asserts(lit) && s.private(col) && s.live(lit) {
					s.report(lit.Type, "nothing calls the table's "+col.field.Name()+", so its checks never run", "call it for each row that has one, or delete the field")
					break
				}
			}
		}
	}
}

// reassigned reports whether a variable is set anywhere but in its declaration.
func (s *source) reassigned(v *types.Var) bool {
	return slices.ContainsFunc(s.checks.Mentions(v), func(mention inspector.Cursor) bool {
		_, assigned := checks.Assigned(mention)
		return assigned && mention.Node().Pos() != v.Pos()
	})
}
