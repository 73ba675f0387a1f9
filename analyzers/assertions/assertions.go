// Package assertions finds tests and checks that cannot fail.
package assertions

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/internal/rule"
)

// Rules returns the family's rules.
func Rules(*config.Settings) []*rule.Rule {
	return []*rule.Rule{noAssertion(), vacuous(), unfinished(), unreached(), noSubtestAssertion(), uncheckedChange(), muteFailure()}
}

// requires returns the analyzers that every rule reads, and some more.
func requires(more ...*analysis.Analyzer) []*analysis.Analyzer {
	return slices.Concat([]*analysis.Analyzer{checks.Analyzer, expectations.Analyzer}, more)
}
