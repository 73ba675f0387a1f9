package inventory

import (
	"go/ast"
	"go/types"
)

// A Test is a TestXxx function, a Test method of a testify suite, or a Ginkgo spec.
type Test struct {
	Name      string // TestX, Suite.TestX, or the full text of a spec
	Runner    string // the TestXxx function that runs it; empty if none was found
	Orphan    bool   // it is proved that nothing runs it
	Framework Framework
	Delegates bool // it runs a suite or specs, which are listed as tests of their own

	File *ast.File
	Node ast.Node // the declaration, or the call of It or Entry
	At   ast.Node // the name in Node: where to report the test as a whole

	Body     Func
	SetUp    []Func // what runs before each test of its suite or containers, in order
	CleanUp  []Func // what runs after; calls of t.Cleanup stay part of Body
	Subtests []*Subtest

	Suite      *types.Named    // of a suite's method
	Containers []*ast.CallExpr // of a spec: Describe, Context and so on, outermost first
}

// A Framework is a way to declare tests.
type Framework int

// The frameworks.
const (
	Testing Framework = iota
	Testify
	Ginkgo
)

// A Func is a declared function or a literal. The zero Func is one that could not be resolved.
type Func struct {
	Object *types.Func // nil for a literal
	Node   ast.Node    // *ast.FuncDecl or *ast.FuncLit; nil if it lies in another package
	Type   *ast.FuncType
	Block  *ast.BlockStmt
}

// A Subtest is a call of Run. In a table's loop it stands for all rows.
type Subtest struct {
	Name     string // empty unless it is a constant
	Call     *ast.CallExpr
	Body     Func
	Subtests []*Subtest
}

// A Fixture runs once, for many tests.
type Fixture struct {
	Name   string // TestMain, init, a variable, Suite.SetupSuite, BeforeSuite
	Runner string // the TestXxx function that it runs for; empty for the whole binary
	Kind   FixtureKind
	Node   ast.Node // a function's or variable's declaration, or the call of BeforeSuite
	Body   Func     // zero for a variable
	Suite  *types.Named
}

// A FixtureKind says when a fixture runs.
type FixtureKind int

// The kinds of fixture.
const (
	Main        FixtureKind = iota // TestMain
	Initialiser                    // an init function, or the value of a package variable
	BeforeSuite
	AfterSuite
)
