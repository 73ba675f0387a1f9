// Package effects finds unit tests that reach outside the process.
package effects

import (
	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/rule"
)

// Rules returns the family's rules.
func Rules(*config.Settings) []*rule.Rule { return nil }
