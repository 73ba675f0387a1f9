// Package rule says what a rule is: one declaration, and one way to report.
package rule

import (
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/inventory"
)

// A Rule is declared once. Help, documentation, SARIF metadata and the
// configuration's schema all come from this declaration.
type Rule struct {
	ID       string
	Family   Family
	Preset   Preset
	Severity Severity

	Summary     string   // one sentence: what it reports
	Why         string   // Markdown: why it matters, and what to do
	LeavesAlone []string // Markdown: one item per exemption
	Example     Example

	Requires []*analysis.Analyzer // besides inventory.Analyzer
	Run      func(*Pass)          // called only for packages with test files
}

// An Example is made of whole Go files. The tests may import Code as "example.com/shop".
type Example struct {
	Code string // package shop
	Bad  string // a test file that gets the finding
	Good string // the same, mended
}

// A Family is a group of rules that users can name as one.
type Family string

// The families.
const (
	Assertions Family = "assertions"
	Mocks      Family = "mocks"
	Whitebox   Family = "whitebox"
	Effects    Family = "effects"
	Directives Family = "directives"
)

// A Preset is the smallest set of rules that holds a rule.
type Preset string

// The presets. Strict holds all that Default does.
const (
	Default Preset = "default"
	Strict  Preset = "strict"
)

// A Severity says whether a finding fails the run.
type Severity string

// The severities. Hints leave the exit status at 0.
const (
	Warning Severity = "warning"
	Hint    Severity = "hint"
)

// In reports whether a list names the rule or its family.
func (r *Rule) In(names []string) bool {
	return slices.Contains(names, r.ID) || slices.Contains(names, string(r.Family))
}

// Names returns the words that users can write for a catalog of rules and effects.
func Names[Effect ~string](rules []*Rule, effects []Effect) config.Names {
	names := config.Names{Presets: []string{string(Default), string(Strict)}, Rules: map[string][]string{}}
	for _, r := range rules {
		for _, name := range []string{r.ID, string(r.Family)} {
			names.Rules[name] = append(names.Rules[name], r.ID)
		}
	}
	for _, effect := range effects {
		names.Effects = append(names.Effects, string(effect))
	}
	return names
}

// Analyzer returns the rule as a pass whose result is its []Diagnostic.
// It reports nothing itself: package report first applies the directives.
func (r *Rule) Analyzer(settings *config.Settings) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       strings.ReplaceAll(r.ID, "-", "_"),
		Doc:        r.Summary,
		Requires:   append([]*analysis.Analyzer{inventory.Analyzer}, r.Requires...),
		ResultType: reflect.TypeFor[[]Diagnostic](),
		Run: func(pass *analysis.Pass) (result any, err error) {
			defer func() {
				if p := recover(); p != nil {
					err = fmt.Errorf("rule %s panicked on package %s: %v\n%s", r.ID, pass.Pkg.Path(), p, debug.Stack())
				}
			}()
			p := &Pass{Pass: pass, Settings: settings, Inventory: inventory.Of(pass)}
			if len(p.Inventory.Files) > 0 {
				r.Run(p)
			}
			return p.diagnostics, nil
		},
	}
}
