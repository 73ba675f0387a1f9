package rule

import (
	"golang.org/x/tools/go/analysis"

	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/inventory"
)

// A Pass is one rule's view of one package.
type Pass struct {
	*analysis.Pass
	Settings  *config.Settings
	Inventory *inventory.Inventory

	diagnostics []Diagnostic
}

// A Diagnostic is what a rule says about one place.
type Diagnostic struct {
	At      analysis.Range
	Test    *inventory.Test // nil if it is about a file or a shared helper
	Message string          // what is wrong, on one line, without the rule's ID
	Help    string          // what to do
	Cause   string          // equal where one change mends several; free of lines and absolute paths
	Effect  string          // of an effect rule: the kind, which //testlint:effects can allow
	Topic   string          // of a rule's diagnostics on one topic, only the first that no directive suppresses is kept
	Trace   []Step
	Fix     *analysis.SuggestedFix // only if it is safe, and stays in the file
	// FixWith names the directory's other files whose fixes must be applied together with Fix.
	// Only testlint --fix can do that, so such a diagnostic is shown to no one.
	FixWith []string
}

// Report records a diagnostic.
func (p *Pass) Report(d Diagnostic) { p.diagnostics = append(p.diagnostics, d) }
