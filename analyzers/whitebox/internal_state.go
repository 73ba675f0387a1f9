package whitebox

import (
	"fmt"
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/rule"
)

var internalState = &rule.Rule{
	ID:       "internal-state",
	Family:   rule.Whitebox,
	Preset:   rule.Strict,
	Severity: rule.Warning,
	Summary:  "A test that drives only the exported API and then asserts on unexported fields.",
	Why: "The test acts as a caller does, but judges the result by how the package stores it. " +
		"It fails when the representation changes, and passes when the field is right and the behaviour is wrong. " +
		"Assert on what a caller can see. If no caller can see the difference, the check is not needed.",
	LeavesAlone: []string{
		"Tests that set an unexported field or variable, or call an unexported function or method: they are white-box on purpose.",
		"Tests that pass an unexported field to the code under test.",
		"Tests that call nothing of the exported API.",
		"Checks in helpers, and fields of the test files' own types.",
	},
	Example: rule.Example{
		Code: cartCode,
		Bad: `package shop

import "testing"

func TestAdd(t *testing.T) {
	var cart Cart
	cart.Add(12)
	if got := len(cart.prices); got != 1 {
		t.Errorf("the cart holds %d prices, want 1", got)
	}
}
`,
		Good: `package shop

import "testing"

func TestAdd(t *testing.T) {
	var cart Cart
	cart.Add(12)
	if got := cart.Len(); got != 1 {
		t.Errorf("Len() = %d, want 1", got)
	}
}
`,
	},
	Requires: []*analysis.Analyzer{checks.Analyzer},
	Run:      findInternalState,
}

func findInternalState(pass *rule.Pass) {
	p, ok := enter(pass)
	if !ok {
		return
	}
	reach, flow := p.reach(), newFlow(p, checks.Of(pass.Pass))
	for _, t := range p.Inventory.Tests {
		roots := []ast.Node{t.Body.Node}
		for _, setUp := range t.SetUp {
			roots = append(roots, setUp.Node)
		}
		used := reach.from(roots...)
		if field := p.assertedField(t, used.internals, flow); field != nil && used.callsAPI {
			p.Report(rule.Diagnostic{
				At:      field,
				Test:    t,
				Message: fmt.Sprintf("%s drives the exported API, then asserts on the unexported field %s", t.Name, field.Name),
				Help:    "assert on what a caller can see, so that the test survives a change of representation",
			})
		}
	}
}

// assertedField returns the first unexported field that a test checks,
// or nil if it uses internals for anything but checking.
func (p inside) assertedField(t *inventory.Test, internals []ast.Node, flow *flow) (first *ast.Ident) {
	for _, use := range internals {
		id, _ := use.(*ast.Ident)
		switch obj := p.info.Uses[id].(type) {
		case *types.Const, *types.TypeName:
			// They name an expected value, or open the way to a field.
		case *types.Func:
			return nil
		default:
			fate := flow.of(use)
			if fate == drives {
				return nil
			}
			field, _ := obj.(*types.Var)
			inBody := t.Body.Node != nil && t.Body.Node.Pos() <= use.Pos() && use.End() <= t.Body.Node.End()
			if fate == checked && first == nil && inBody && field != nil && field.IsField() {
				first = id
			}
		}
	}
	return first
}
