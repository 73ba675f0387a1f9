package effects

import "testlint/analyzers/internal/rule"

var envRule = effectRule{
	certainty: Likely,
	objects:   oneOf(EnvWrite),
	Rule: rule.Rule{
		ID:      "effect-env",
		Preset:  rule.Default,
		Summary: "A unit test changes the environment or the working directory of the whole process.",
		Why: "The change reaches every test that runs beside or after this one, so results come to depend on order. " +
			"`t.Setenv` and `t.Chdir` restore the old value, and refuse to run in a parallel test.\n\n" +
			"The fix makes that rewrite where the call is a statement of its own in a test that is not parallel.",
		LeavesAlone: []string{
			"`t.Setenv` and `t.Chdir`.",
		},
		Example: rule.Example{
			Code: `package shop

import "os"

// Currency is the one that the environment names.
func Currency() string { return os.Getenv("CURRENCY") }

// Price shows an amount.
func Price(amount, currency string) string { return amount + " " + currency }
`,
			Bad: `package shop_test

import (
	"os"
	"testing"

	"example.com/shop"
)

func TestCurrency(t *testing.T) {
	os.Setenv("CURRENCY", "EUR")
	if got := shop.Currency(); got != "EUR" {
		t.Errorf("got %q, want EUR", got)
	}
}
`,
			Good: `package shop_test

import (
	"testing"

	"example.com/shop"
)

func TestCurrency(t *testing.T) {
	t.Setenv("CURRENCY", "EUR")
	if got := shop.Currency(); got != "EUR" {
		t.Errorf("got %q, want EUR", got)
	}
}
`,
		},
	},
}
