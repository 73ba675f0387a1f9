// Package analyzers is testlint's Go API: the settings, and the analyzers that they select.
package analyzers

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"testlint/analyzers/assertions"
	"testlint/analyzers/effects"
	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/report"
	"testlint/analyzers/internal/rule"
	"testlint/analyzers/mocks"
	"testlint/analyzers/whitebox"
)

type (
	// Settings is the schema of .testlint.yml. The zero value is the default preset.
	Settings = config.Settings
	// A Rule is the declaration of one kind of finding.
	Rule = rule.Rule
	// A Finding is one thing that a rule found.
	Finding = rule.Finding
	// A Step is one function of a finding's call chain.
	Step = rule.Step
	// A Fix mends a finding.
	Fix = rule.Fix
	// An Edit is one part of a Fix.
	Edit = rule.Edit
)

// The severities. Hints leave the exit status at 0.
const (
	Warning = rule.Warning
	Hint    = rule.Hint
)

// New returns an analyzer that runs the rules which the settings select, or the settings' first fault.
// It reports diagnostics, and returns the same in full as a []Finding.
func New(settings Settings) (*analysis.Analyzer, error) {
	return reporter(settings, report.Options{Names: Names()})
}

// NewLeavingNolint is New for a driver that applies //nolint comments itself, as golangci-lint does.
func NewLeavingNolint(settings Settings) (*analysis.Analyzer, error) {
	return reporter(settings, report.Options{Names: Names(), LeaveNolint: true})
}

func reporter(settings Settings, opts report.Options) (*analysis.Analyzer, error) {
	settings, err := config.Validate(settings, opts.Names)
	if err != nil {
		return nil, err
	}
	selected := slices.DeleteFunc(catalog(&settings), func(r *Rule) bool { return !Selects(settings, r) })
	return report.Analyzer(&settings, selected, opts), nil
}

// Effects returns an analyzer that reports nothing, and returns an effects.Report.
func Effects(settings Settings) (*analysis.Analyzer, error) {
	settings, err := config.Validate(settings, Names())
	if err != nil {
		return nil, err
	}
	return effects.Analyzer(&settings), nil
}

// Rules returns every rule, family by family.
func Rules() []*Rule { return catalog(&Settings{}) }

func catalog(settings *Settings) []*Rule {
	return slices.Concat(assertions.Rules(settings), mocks.Rules(), whitebox.Rules(), effects.Rules(settings), report.Rules())
}

// Names returns the words that settings and directives may use.
func Names() config.Names { return rule.Names(Rules(), effects.Kinds()) }
