package inventory

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// IsGinkgo reports whether an import path is one of Ginkgo's, or of its copy without dependencies.
func IsGinkgo(path string) bool {
	return strings.HasPrefix(path, "github.com/onsi/ginkgo") || strings.HasPrefix(path, "github.com/bsm/ginkgo")
}

func fromGinkgo(obj types.Object) bool {
	return obj != nil && obj.Pkg() != nil && IsGinkgo(obj.Pkg().Path())
}

// A container is the scope of a Describe or Context.
type container struct {
	parent                    *container
	call                      *ast.CallExpr
	before, justBefore, after []Func
}

// specWalker builds Ginkgo's tree as Ginkgo would: by running the containers.
type specWalker struct {
	*Inventory
	closures map[types.Object]ast.Expr // variables that hold shared behaviours
	active   map[ast.Node]bool         // function bodies: true while being walked, false after
	specs    map[*Test]*container
	fixtures []*Fixture
}

// addSpecs lists Ginkgo's specs.
func (inv *Inventory) addSpecs() {
	if !slices.ContainsFunc(inv.Files, importsGinkgo) {
		return
	}
	runSpecs := func(obj types.Object) bool { return fromGinkgo(obj) && strings.HasPrefix(obj.Name(), "RunSpecs") }
	inv.markDelegating(runSpecs)
	runner := inv.runner("RunSpecs", runSpecs)

	orphans := runner == "" && !inv.mayRunSpecs()

	w := &specWalker{Inventory: inv, closures: map[types.Object]ast.Expr{}, active: map[ast.Node]bool{}, specs: map[*Test]*container{}}
	root := &container{}
	for _, file := range inv.Files {
		w.findClosures(file)
	}
	for _, fixture := range inv.Fixtures {
		w.walk(fixture.Node, root)
	}
	for _, t := range slices.Clone(inv.Tests) {
		if t.Delegates {
			w.walk(t.Body.Block, root)
		}
	}
	for t, c := range w.specs {
		t.Runner, t.Orphan = runner, orphans
		w.inherit(t, c)
	}
	for _, fixture := range w.fixtures {
		fixture.Runner = runner
	}
	inv.Fixtures = append(inv.Fixtures, w.fixtures...)
}

func importsGinkgo(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return IsGinkgo(strings.Trim(spec.Path.Value, "`\"")) })
}

func (w *specWalker) findClosures(file *ast.File) {
	bind := func(name, value ast.Expr) {
		if id, ok := name.(*ast.Ident); ok && id.Name != "_" && w.Resolve(value).Block != nil {
			w.closures[w.info.ObjectOf(id)] = value
		}
	}
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for i, value := range n.Rhs {
				bind(n.Lhs[i], value)
			}
		case *ast.ValueSpec:
			for i, value := range n.Values {
				bind(n.Names[i], value)
			}
		}
	}
}

func (w *specWalker) function(e ast.Expr) Func {
	if value, ok := w.closures[w.object(e)]; ok {
		e = value
	}
	return w.Resolve(e)
}

// body finds the function among a node's text and decorators.
func (w *specWalker) body(call *ast.CallExpr) (body Func, ok bool) {
	for _, arg := range call.Args {
		if _, ok := w.info.TypeOf(arg).Underlying().(*types.Signature); ok {
			return w.function(arg), true
		}
	}
	return Func{}, false
}

func (w *specWalker) enter(fn Func, c *container) {
	if fn.Block != nil && !w.active[fn.Block] && w.FileOf(fn.Block.Pos()) != nil {
		w.active[fn.Block] = true
		w.walk(fn.Block, c)
		w.active[fn.Block] = false
	}
}

func (w *specWalker) walk(node ast.Node, c *container) {
	ast.Inspect(node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false // until something calls it
		case *ast.CallExpr:
			if callee := w.object(n.Fun); fromGinkgo(callee) {
				w.visit(callee.Name(), n, c)
				return false
			}
			if fn := w.function(n.Fun); w.declaresNodes(fn) {
				w.enter(fn, c)
			}
			w.enterWrapped(n, c)
		}
		return true
	})
}

// enterWrapped follows a project's own kind of container, such as DescribeWithCluster("text", func() { It(…) }).
func (w *specWalker) enterWrapped(call *ast.CallExpr, c *container) {
	for _, arg := range call.Args[min(1, len(call.Args)):] {
		if lit, ok := arg.(*ast.FuncLit); ok {
			if _, named := w.Text(call.Args[0]); named {
				w.enter(w.Resolve(lit), &container{parent: c, call: call})
			}
		}
	}
}

// declaresNodes reports whether a function is a shared behaviour and not just a helper.
func (w *specWalker) declaresNodes(fn Func) bool {
	return w.uses(fn.Block, func(obj types.Object) bool { return fromGinkgo(obj) || w.closures[obj] != nil }, map[types.Object]bool{})
}

func (w *specWalker) visit(name string, call *ast.CallExpr, c *container) {
	body, ok := w.body(call)
	if !ok || w.pending(call) {
		return
	}
	switch strings.TrimPrefix(name, "F") { // Focused nodes run; PIt and XIt do not.
	case "Describe", "Context", "When", "DescribeTableSubtree":
		w.enter(body, &container{parent: c, call: call})
	case "DescribeTable":
		w.addEntries(call, body, &container{parent: c, call: call})
	case "It", "Specify":
		w.addSpec(call, body, c)
	case "BeforeEach", "BeforeAll":
		c.before = append(c.before, body)
	case "JustBeforeEach":
		c.justBefore = append(c.justBefore, body)
	case "AfterEach", "JustAfterEach", "AfterAll":
		c.after = append(c.after, body)
	case "BeforeSuite", "SynchronizedBeforeSuite":
		w.addFixtures(name, BeforeSuite, call)
	case "AfterSuite", "SynchronizedAfterSuite":
		w.addFixtures(name, AfterSuite, call)
	}
}

func (w *specWalker) pending(call *ast.CallExpr) bool {
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		obj := w.object(arg)
		return fromGinkgo(obj) && obj.Name() == "Pending"
	})
}

func (w *specWalker) addFixtures(name string, kind FixtureKind, call *ast.CallExpr) {
	for _, arg := range call.Args {
		if body := w.function(arg); body != (Func{}) {
			w.fixtures = append(w.fixtures, &Fixture{Name: name, Kind: kind, Node: call, Body: body})
		}
	}
}

func (w *specWalker) addEntries(table *ast.CallExpr, body Func, c *container) {
	listed := false
	for _, arg := range table.Args {
		entry, ok := arg.(*ast.CallExpr)
		if !ok {
			continue
		}
		if callee := w.object(entry.Fun); fromGinkgo(callee) && strings.HasSuffix(callee.Name(), "Entry") {
			listed = true
			if strings.TrimPrefix(callee.Name(), "F") == "Entry" && !w.pending(entry) {
				w.addSpec(entry, body, c)
			}
		}
	}
	if !listed { // The entries are made elsewhere, and the table stands for them.
		w.addSpec(table, body, c.parent)
	}
}

func (w *specWalker) addSpec(call *ast.CallExpr, body Func, c *container) {
	t := &Test{Framework: Ginkgo, Node: call, At: call.Fun, Body: body}
	w.specs[t] = c
	w.Tests = append(w.Tests, t)
}

// inherit gives a spec its name and hooks. It waits for the whole tree,
// because a hook also applies to the specs written before it.
func (w *specWalker) inherit(t *Test, c *container) {
	var justBefore []Func
	for ; c != nil; c = c.parent {
		t.SetUp = slices.Concat(c.before, t.SetUp)
		justBefore = slices.Concat(c.justBefore, justBefore)
		t.CleanUp = append(t.CleanUp, c.after...)
		if c.call != nil {
			t.Containers = slices.Insert(t.Containers, 0, c.call)
		}
	}
	t.SetUp = append(t.SetUp, justBefore...)

	var words []string
	for _, call := range append(slices.Clone(t.Containers), t.Node.(*ast.CallExpr)) {
		text, ok := w.Text(call.Args[0])
		if !ok {
			text = types.ExprString(call.Args[0])
		}
		words = append(words, text)
	}
	t.Name = strings.Join(words, " ")
}
