// Package whitebox finds tests that gain nothing from being inside their package.
package whitebox

import (
	"testlint/analyzers/internal/rule"
)

// Rules returns the family's rules.
func Rules() []*rule.Rule {
	return []*rule.Rule{needlessWhitebox, needlessWhiteboxTest, internalState}
}
