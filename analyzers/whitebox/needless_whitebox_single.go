package whitebox

import (
	"fmt"
	"go/ast"

	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/rule"
)

const cartCode = `package shop

type Cart struct{ prices []int }

func (c *Cart) Add(price int) { c.prices = append(c.prices, round(price)) }
func (c *Cart) Len() int      { return len(c.prices) }

func round(price int) int { return price / 5 * 5 }
`

var needlessWhiteboxTest = &rule.Rule{
	ID:       "needless-whitebox-test",
	Family:   rule.Whitebox,
	Preset:   rule.Strict,
	Severity: rule.Warning,
	Summary:  "A test that uses only the exported API, in a file that must stay inside its package.",
	Why: "Tests of the API and tests of internals age differently: a refactoring may rewrite the second kind, " +
		"and must leave the first as it is. In separate files, a reviewer sees at once which kind a change touches. " +
		"Move the test to a file of `package x_test`.",
	LeavesAlone: []string{
		"Tests that use something unexported, also through helpers, types and variables of the test files.",
		"Tests that never use the package.",
		"Files that could move as a whole, and those that `needless-whitebox` leaves alone for their name, package, build constraint or expected package name.",
		"Methods of a suite and Ginkgo specs, which cannot move one by one.",
	},
	Example: rule.Example{
		Code: cartCode,
		Bad: `package shop

import "testing"

func TestRound(t *testing.T) {
	if got := round(12); got != 10 {
		t.Errorf("round(12) = %d, want 10", got)
	}
}

func TestAdd(t *testing.T) {
	var cart Cart
	cart.Add(12)
	if got := cart.Len(); got != 1 {
		t.Errorf("Len() = %d, want 1", got)
	}
}
`,
		Good: `package shop_test

import (
	"testing"

	"example.com/shop"
)

// TestRound stays inside, in a file of its own.

func TestAdd(t *testing.T) {
	var cart shop.Cart
	cart.Add(12)
	if got := cart.Len(); got != 1 {
		t.Errorf("Len() = %d, want 1", got)
	}
}
`,
	},
	Run: findMovableTests,
}

func findMovableTests(pass *rule.Pass) {
	p, ok := enter(pass)
	if !ok {
		return
	}
	staying := map[*ast.File]bool{}
	for _, g := range p.groups() {
		for _, file := range g.files {
			staying[file] = g.needsIn && !p.declaredInternal(file) && !p.constrained(file) && !p.knowsItsPlace(file)
		}
	}
	reach := p.reach()
	for _, t := range p.Inventory.Tests {
		if !staying[t.File] || t.Framework != inventory.Testing || t.Delegates {
			continue
		}
		if used := reach.from(t.Node); used.usesCode && len(used.internals) == 0 {
			p.Report(rule.Diagnostic{
				At:      t.At,
				Test:    t,
				Message: fmt.Sprintf("%s uses only the exported API of %s, in a file that must stay inside", t.Name, p.Pkg.Name()),
				Help:    fmt.Sprintf("move it to a file of package %s_test", p.Pkg.Name()),
				Cause:   "needless-whitebox-test " + p.Inventory.ModuleFile(t.Node.Pos()),
			})
		}
	}
}
