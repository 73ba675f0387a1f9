package whitebox

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"sync"

	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/rule"
)

var needlessWhitebox = &rule.Rule{
	ID:       "needless-whitebox",
	Family:   rule.Whitebox,
	Preset:   rule.Default,
	Severity: rule.Hint,
	Summary:  "An in-package test file that would compile and behave the same as an external test.",
	Why: "A test in `package x_test` uses the package as its callers do, and the compiler keeps it that way: " +
		"it cannot come to depend on internals, so it survives their refactoring. " +
		"This file already uses only the exported API, so moving it costs nothing.\n\n" +
		"The fix changes the package clause, imports the package and qualifies its names. " +
		"`testlint --fix` also moves groups of files that share helpers and can only move together, which get no finding.",
	LeavesAlone: []string{
		"Files that use an unexported name, field or method, also in an unkeyed literal or by implementing an interface.",
		"Files that need or provide declarations of another in-package test file, even one that a build constraint excludes.",
		"Files without tests, and files that never use the package.",
		"Package `main`, `export_test.go`, `internal_test.go` and `*_internal_test.go`.",
		"Files with `TestMain`, `init`, a variable that reads what the package's `init` sets, or a build constraint (a `_linux` suffix is one).",
		"Files whose names would clash with those of the external test files.",
		"Files that expect their own package's name (`%T`, reflection, stack traces) or mention their own file name.",
		"Files that count allocations, which can differ across a package's boundary.",
	},
	Example: rule.Example{
		Code: `package shop

func Total(prices ...int) (sum int) {
	for _, price := range prices {
		sum += price
	}
	return sum
}
`,
		Bad: `package shop

import "testing"

func TestTotal(t *testing.T) {
	if got := Total(2, 3); got != 5 {
		t.Errorf("Total(2, 3) = %d, want 5", got)
	}
}
`,
		Good: `package shop_test

import (
	"testing"

	"example.com/shop"
)

func TestTotal(t *testing.T) {
	if got := shop.Total(2, 3); got != 5 {
		t.Errorf("Total(2, 3) = %d, want 5", got)
	}
}
`,
	},
	Run: findMovableFiles,
}

func findMovableFiles(pass *rule.Pass) {
	p, ok := enter(pass)
	if !ok {
		return
	}
	// Most groups fail the cheap checks, and need neither of these.
	codeShapes := sync.OnceValue(func() shapes { return p.shapesOf(p.codeFiles()) })
	surroundings := sync.OnceValues(p.surroundings)

	for _, g := range p.groups() {
		hasTests := slices.ContainsFunc(p.Inventory.Tests, func(t *inventory.Test) bool { return slices.Contains(g.files, t.File) })
		if g.needsIn || !g.usesCode || !hasTests || slices.ContainsFunc(g.files, p.anchored) || p.shapesOf(g.files).meets(codeShapes()) {
			continue
		}
		around, err := surroundings()
		if err != nil || slices.ContainsFunc(g.files, func(f *ast.File) bool { return p.clashes(f, around) }) {
			continue
		}
		for _, file := range g.files {
			p.Report(rule.Diagnostic{
				At:      clause{file},
				Message: fmt.Sprintf("%s uses only the exported API of %s", p.fileName(file.Pos()), p.Pkg.Name()),
				Help:    fmt.Sprintf("move it to package %s_test, where it cannot come to depend on internals", p.Pkg.Name()),
				Fix:     p.move(file, around),
				FixWith: p.companions(g, file),
			})
		}
	}
}

// companions names the other files of a group.
func (p inside) companions(g *group, file *ast.File) []string {
	var names []string
	for _, other := range g.files {
		if other != file {
			names = append(names, p.fileName(other.Pos()))
		}
	}
	slices.Sort(names)
	return names
}

// clause is the range of a file's package clause.
type clause struct{ file *ast.File }

func (c clause) Pos() token.Pos { return c.file.Package }
func (c clause) End() token.Pos { return c.file.Name.End() }
