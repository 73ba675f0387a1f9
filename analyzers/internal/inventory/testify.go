package inventory

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"testlint/analyzers/internal/facts"
)

const suitePackage = "github.com/stretchr/testify/suite"

// addSuites lists the Test methods of testify suites.
func (inv *Inventory) addSuites(pkg *types.Package) {
	var suites []*types.Named
	for _, name := range pkg.Scope().Names() {
		if obj, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && !obj.IsAlias() {
			if named, ok := obj.Type().(*types.Named); ok && isSuite(named) {
				suites = append(suites, named)
			}
		}
	}
	inv.markDelegating(func(callee types.Object) bool {
		return callee.Name() == "Run" && facts.Name(callee) == suitePackage+".Run"
	})
	for _, suite := range suites {
		runner := inv.runner(suite.Obj().Name(), func(used types.Object) bool { return used == suite.Obj() })
		// A base that only other suites embed has its methods listed under those.
		if runner != "" || !slices.ContainsFunc(suites, func(s *types.Named) bool { return embeds(s, suite) }) {
			inv.addSuite(suite, runner)
		}
	}
}

func isSuite(t *types.Named) bool {
	if _, ok := t.Underlying().(*types.Struct); !ok {
		return false
	}
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, "SetT")
	return obj != nil && obj.Pkg().Path() == suitePackage
}

func embeds(outer, inner *types.Named) bool {
	for field := range outer.Underlying().(*types.Struct).Fields() {
		if named := facts.Named(field.Type()); field.Embedded() && named != nil && named.Origin() == inner {
			return true
		}
	}
	return false
}

func (inv *Inventory) addSuite(suite *types.Named, runner string) {
	methods := types.NewMethodSet(types.NewPointer(suite))
	hooks := func(names ...string) (found []Func) {
		for _, name := range names {
			if m := methods.Lookup(nil, name); m != nil {
				found = append(found, inv.Declared(m.Obj().(*types.Func)))
			}
		}
		return found
	}
	orphan := runner == "" && inv.unused(suite.Obj())
	prefix := suite.Obj().Name() + "."
	for i, name := range []string{"SetupSuite", "TearDownSuite"} {
		for _, hook := range hooks(name) {
			kind := []FixtureKind{BeforeSuite, AfterSuite}[i]
			inv.Fixtures = append(inv.Fixtures, &Fixture{Name: prefix + name, Runner: runner, Kind: kind, Node: hook.Node, Body: hook, Suite: suite})
		}
	}
	for m := range methods.Methods() {
		body := inv.Declared(m.Obj().(*types.Func))
		if !strings.HasPrefix(m.Obj().Name(), "Test") || body.Block == nil || inv.FileOf(body.Node.Pos()) == nil || body.Type.Params.NumFields() > 0 {
			continue
		}
		inv.Tests = append(inv.Tests, &Test{
			Name: prefix + m.Obj().Name(), Runner: runner, Orphan: orphan, Framework: Testify, Suite: suite,
			Node: body.Node, At: body.Node.(*ast.FuncDecl).Name, Body: body,
			SetUp:   hooks("SetupTest", "BeforeTest", "SetupSubTest"),
			CleanUp: hooks("TearDownSubTest", "AfterTest", "TearDownTest"),
		})
	}
}
