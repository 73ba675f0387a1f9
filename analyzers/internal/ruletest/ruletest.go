// Package ruletest runs rules on the fixtures of the testdata module.
package ruletest

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"testlint/analyzers/effects"
	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/report"
	"testlint/analyzers/internal/rule"
)

// Dir returns the root of the testdata module, with its dependencies downloaded:
// analysistest turns the module proxy off.
func Dir(t *testing.T) string {
	t.Helper()
	_, file, _, _ := runtime.Caller(0)
	dir := filepath.Join(filepath.Dir(file), "..", "..", "..", "testdata")
	if out, err := exec.CommandContext(t.Context(), "go", "-C", dir, "mod", "download").CombinedOutput(); err != nil {
		t.Fatalf("go mod download: %v\n%s", err, out)
	}
	return dir
}

// Run checks the rules' diagnostics against the packages' "// want" comments,
// and their fixes against the .golden files.
func Run(t *testing.T, settings *config.Settings, rules []*rule.Rule, patterns ...string) []*analysistest.Result {
	t.Helper()
	analyzer := report.Analyzer(settings, rules, report.Options{Names: rule.Names(rules, effects.Kinds())})
	return analysistest.RunWithSuggestedFixes(t, Dir(t), analyzer, patterns...)
}
