package effects

import "testlint/analyzers/internal/rule"

var envReadRule = effectRule{
	certainty: Likely,
	objects:   oneOf(EnvRead),
	Rule: rule.Rule{
		ID:      "effect-env-read",
		Preset:  rule.Strict,
		Summary: "A unit test reads the environment.",
		Why:     "The result then depends on the shell that runs the test. Read the environment once, near `main`, and pass the values in.",
		LeavesAlone: []string{
			"What the standard library reads for itself, such as the proxy variables.",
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
	"testing"

	"example.com/shop"
)

func TestPrice(t *testing.T) {
	if got := shop.Price("2", shop.Currency()); got != "2 EUR" {
		t.Errorf("got %q, want 2 EUR", got)
	}
}
`,
			Good: `package shop_test

import (
	"testing"

	"example.com/shop"
)

func TestPrice(t *testing.T) {
	if got := shop.Price("2", "EUR"); got != "2 EUR" {
		t.Errorf("got %q, want 2 EUR", got)
	}
}
`,
		},
	},
}
