// Package assertions finds tests and checks that cannot fail.
package assertions

import (
	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/rule"
)

// Rules returns the family's rules.
func Rules(*config.Settings) []*rule.Rule { return nil }
