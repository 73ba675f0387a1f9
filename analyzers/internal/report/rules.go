package report

import "testlint/analyzers/internal/rule"

// Rules returns the rules about directives. They have nothing to run: Analyzer reports for them.
func Rules() []*rule.Rule { return []*rule.Rule{invalidDirective, staleDirective} }

const exampleCode = `package shop

func Warm() int { return 1 }
`

var invalidDirective = &rule.Rule{
	ID: "invalid-directive", Family: rule.Directives, Preset: rule.Default, Severity: rule.Warning,
	Summary: "A testlint directive that is misspelt, misplaced or gives no reason.",
	Why: "Such a directive silences nothing, though it reads as if it did. " +
		"Write `//testlint:ignore RULE reason` or `//testlint:effects net,exec`. " +
		"The reason tells the next reader whether the exception still holds.",
	LeavesAlone: []string{
		"`//nolint:testlint` without a reason, which is for golangci-lint's `nolintlint` to judge.",
		"Comments outside `_test.go` files.",
	},
	Example: rule.Example{
		Code: exampleCode,
		Bad: `package shop_test

import (
	"testing"

	"example.com/shop"
)

//testlint:ignore no-assertion
func TestWarm(t *testing.T) {
	shop.Warm()
}
`,
		Good: `package shop_test

import (
	"testing"

	"example.com/shop"
)

//testlint:ignore no-assertion it only fills the profile
func TestWarm(t *testing.T) {
	shop.Warm()
}
`,
	},
	Run: func(*rule.Pass) {},
}

var staleDirective = &rule.Rule{
	ID: "stale-directive", Family: rule.Directives, Preset: rule.Default, Severity: rule.Warning,
	Summary: "A directive that silences nothing.",
	Why:     "The finding that it was written for is gone, and it would hide the next one in its place. Remove it.",
	LeavesAlone: []string{
		"A directive for a rule that is off in this run. One for a family needs all of the family's rules on, and `//nolint:testlint` needs all rules on.",
		"`//testlint:effects`, which says what a test may do, and not what it does.",
	},
	Example: rule.Example{
		Code: exampleCode,
		Bad: `package shop_test

import (
	"testing"

	"example.com/shop"
)

//testlint:ignore no-assertion it only fills the profile
func TestWarm(t *testing.T) {
	if n := shop.Warm(); n != 1 {
		t.Errorf("warmed %d entries, want 1", n)
	}
}
`,
		Good: `package shop_test

import (
	"testing"

	"example.com/shop"
)

func TestWarm(t *testing.T) {
	if n := shop.Warm(); n != 1 {
		t.Errorf("warmed %d entries, want 1", n)
	}
}
`,
	},
	Run: func(*rule.Pass) {},
}
