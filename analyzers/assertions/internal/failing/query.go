package failing

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/inventory"
)

// A query reads the code of the test files that one test names, directly or not.
type query struct {
	*Oracle
	code  []inspector.Cursor
	added map[ast.Node]bool // the nodes of code
	seen  map[types.Object]bool
	asked map[reference]bool

	ambient bool // Gomega has the test, so any function may fail it
	fails   bool // for certain, or beyond what can be followed
	mayFail bool // through a value that can hold a test, such as a mock or a logger
	shared  bool // the test was given away, so that such a value may hold it

	next    []*types.Func  // the functions that get a holder
	outside []types.Object // all functions that it names outside the test files

	controlled bool // a gomock controller has the test
	stubs      int  // expectations that need not be met
}

func (q *query) add(node ast.Node) {
	if at, ok := q.pass.Inventory.Cursor(node); ok && !q.covers(at) {
		q.code, q.added[node] = append(q.code, at), true
	}
}

func (q *query) covers(at inspector.Cursor) bool {
	for outer := range at.Enclosing() {
		if q.added[outer.Node()] {
			return true
		}
	}
	return false
}

func (q *query) checked(node ast.Node) bool {
	return slices.ContainsFunc(q.checks.In(node), func(c *checks.Check) bool {
		// A logger with only Errorf looks like a test.
		test := c.Handle != nil && checks.IsTest(q.info.TypeOf(c.Handle))
		return c.Form == checks.Library || c.Form != checks.Helper && test || c.Form == checks.Condition && c.Handle == nil
	})
}

func (q *query) read(within inspector.Cursor) {
	if q.checked(within.Node()) {
		q.fails = true
		return
	}
	for _, e := range q.mocks.Within(within.Node()) {
		if e.Library == expectations.Gomock {
			q.stubs++
			q.fails = q.fails || e.Enforced() || e.Count.Max == 0
		}
	}
	c := q.scan(within)
	q.mayFail, q.next = q.mayFail || c.fails, append(q.next, c.next...)

	for at := range within.Preorder((*ast.Ident)(nil)) {
		switch obj := q.info.Uses[at.Node().(*ast.Ident)].(type) {
		case *types.Builtin:
			q.fails = q.fails || checks.Aborts(obj)
		case *types.Func:
			q.function(obj.Origin())
			// Ginkgo fails the spec if a clean-up returns an error.
			q.fails = q.fails || obj.Name() == "DeferCleanup"
		case *types.Var:
			q.variable(at, obj)
		case *types.TypeName:
			q.methods(obj)
		}
	}
	for at := range within.Preorder((*ast.CallExpr)(nil)) {
		// A test function from elsewhere is given the test by Run.
		for _, arg := range at.Node().(*ast.CallExpr).Args {
			_, literal := arg.(*ast.FuncLit)
			q.shared = q.shared || !literal && q.involves(q.info.TypeOf(arg))
		}
	}
}

func (q *query) function(fn *types.Func) {
	if q.seen[fn] || fn.Pkg() == nil {
		return
	}
	q.seen[fn] = true
	runner := inventory.IsRunner(fn)
	switch {
	case checks.Aborts(fn), checks.IsGomega(fn.Pkg().Path()), runner && checks.FailsTest(fn.Name()), q.configured(facts.Name(fn)):
		q.fails = true
	case q.inTestFiles(fn):
		if decl := q.pass.Inventory.Declared(fn).Node; decl != nil {
			q.add(decl)
		}
	case !runner:
		q.outside = append(q.outside, fn)
	}
}

// methods adds those of a type of the test files: a fake's are called through interfaces.
func (q *query) methods(name *types.TypeName) {
	named, ok := name.Type().(*types.Named)
	if !ok || !q.inTestFiles(name) || named.Obj() != name {
		return
	}
	if fields, ok := named.Underlying().(*types.Struct); ok && slices.ContainsFunc(slices.Collect(fields.Fields()), func(f *types.Var) bool { return checks.IsTest(f.Type()) }) {
		return // It escapes as soon as it is put in an interface.
	}
	if set, _, _ := types.LookupFieldOrMethod(named, true, nil, "SetT"); set != nil {
		return // A suite's methods are tests of their own.
	}
	for m := range named.Methods() {
		q.function(m)
	}
}

func (q *query) variable(at inspector.Cursor, v *types.Var) {
	if checks.IsTest(v.Type()) {
		q.handOver(at)
	}
	_, callable := v.Type().Underlying().(*types.Signature)
	if v.IsField() {
		q.fails = q.fails || callable && q.ambient
		return
	}
	if q.seen[v] || checks.IsTest(v.Type()) {
		return
	}
	q.seen[v] = true
	if !q.inTestFiles(v) {
		q.fails = q.fails || callable && q.configured(facts.Name(v))
		q.shared = q.shared || q.holds(v.Type())
		if callable {
			q.outside = append(q.outside, v)
		}
		return
	}
	// A variable from around the test may have been given a closure or a holder.
	mentions := q.checks.Mentions(v)
	outer := len(mentions) > 0 && !q.covers(mentions[0])
	q.shared = q.shared || outer && q.holds(v.Type())
	for _, mention := range q.checks.Stores(v) {
		value, _ := checks.Assigned(mention)
		kind, _ := mention.ParentEdge()
		switch {
		case outer && (kind == edge.RangeStmt_Key || kind == edge.RangeStmt_Value):
			q.add(mention.Parent().Node().(*ast.RangeStmt).X) // A subtest's row may hold closures.
		case value != nil && outer:
			q.add(value)
		case value == nil && kind != edge.ValueSpec_Names && callable:
			q.fails = q.fails || outer || q.ambient
		}
	}
}

// handOver notes a use of the test itself that gives it away.
func (q *query) handOver(at inspector.Cursor) {
	if kind, _ := at.ParentEdge(); kind == edge.SelectorExpr_Sel {
		at = at.Parent()
	}
	if kind, _ := at.ParentEdge(); kind == edge.SelectorExpr_X {
		return
	}
	if call, ok := at.Parent().Node().(*ast.CallExpr); ok {
		switch callee := typeutil.StaticCallee(q.info, call); {
		case callee == nil:
		case inventory.IsRunner(callee), q.inTestFiles(callee) && checks.IsTest(checks.Destination(q.info, at)):
			return
		case fromGomock(callee) && callee.Name() == "NewController":
			q.controlled = true
			return
		}
	}
	q.shared = true
}

func fromGomock(fn *types.Func) bool { return strings.HasSuffix(fn.Pkg().Path(), "/mock/gomock") }

// mocksCheck reports whether gomock may fail the test. Without any stub it asserts
// that no call comes, and a helper elsewhere may expect more than the test does.
func (q *query) mocksCheck() bool {
	return q.controlled && (q.stubs == 0 || slices.ContainsFunc(q.next, func(fn *types.Func) bool {
		return fn.Signature().Recv() == nil && !fromGomock(fn) && !q.inTestFiles(fn) && !strings.HasPrefix(fn.Name(), "NewMock")
	}))
}
