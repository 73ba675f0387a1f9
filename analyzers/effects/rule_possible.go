package effects

import "testlint/analyzers/internal/rule"

var possibleRule = effectRule{
	certainty: Possible,
	objects:   func(Kind) bool { return true },
	Rule: rule.Rule{
		ID:      "effect-possible",
		Preset:  rule.Strict,
		Summary: "A unit test has an effect that cannot be ruled out.",
		Why: "The effect is not on a path that the test's own values lead to, but a flag, a variable of the environment " +
			"or code that cannot be followed may lead there. With `effect-env-read` and `effect-contained`, " +
			"this rule passes only the tests that are proved pure.",
		LeavesAlone: []string{
			"An effect that is also likely, which has a rule of its own.",
		},
		Example: rule.Example{
			Code: `package shop

import "os"

// Sell also writes a trace, if the operator asks for one.
func Sell(item string) string {
	if file := os.Getenv("TRACE_FILE"); file != "" {
		_ = os.WriteFile(file, []byte(item), 0o600)
	}
	return Describe(item)
}

// Describe describes a sale.
func Describe(item string) string { return "sold " + item }
`,
			Bad: `package shop_test

import (
	"testing"

	"example.com/shop"
)

func TestSale(t *testing.T) {
	if got := shop.Sell("tea"); got != "sold tea" {
		t.Errorf("got %q, want sold tea", got)
	}
}
`,
			Good: `package shop_test

import (
	"testing"

	"example.com/shop"
)

func TestSale(t *testing.T) {
	if got := shop.Describe("tea"); got != "sold tea" {
		t.Errorf("got %q, want sold tea", got)
	}
}
`,
		},
	},
}
