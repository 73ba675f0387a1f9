// Package mocks finds mocks that pin how the code works.
package mocks

import (
	"testlint/analyzers/internal/rule"
)

// Rules returns the family's rules.
func Rules() []*rule.Rule { return nil }
