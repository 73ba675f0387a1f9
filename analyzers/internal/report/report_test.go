//testlint:effects exec,fs-read

package report_test

import (
	"go/ast"
	"slices"
	"strconv"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"testlint/analyzers/effects"
	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/report"
	"testlint/analyzers/internal/rule"
	"testlint/analyzers/internal/ruletest"
)

// callRule reports every call of the function that is named as the rule. A literal argument is its effect.
// A call in the function setUpTestX belongs to TestX.
func callRule(id string, family rule.Family) *rule.Rule {
	return &rule.Rule{ID: id, Family: family, Summary: id, Run: func(pass *rule.Pass) {
		for cursor := range pass.Inventory.Root.Preorder((*ast.CallExpr)(nil)) {
			call := cursor.Node().(*ast.CallExpr)
			if name, ok := call.Fun.(*ast.Ident); !ok || name.Name != id {
				continue
			}
			d := rule.Diagnostic{At: call, Message: "found"}
			if len(call.Args) > 0 {
				d.Effect, _ = strconv.Unquote(call.Args[0].(*ast.BasicLit).Value)
			}
			for decl := range cursor.Enclosing((*ast.FuncDecl)(nil)) {
				name := decl.Node().(*ast.FuncDecl).Name.Name
				owns := func(t *inventory.Test) bool { return t.Node == decl.Node() || name == "setUp"+t.Name }
				if i := slices.IndexFunc(pass.Inventory.Tests, owns); i >= 0 {
					d.Test = pass.Inventory.Tests[i]
				}
			}
			pass.Report(d)
		}
	}}
}

// run runs all rules but those that are off.
func run(t *testing.T, settings config.Settings, leaveNolint bool, off string, patterns ...string) {
	t.Helper()
	rules := append(report.Rules(), callRule("bad", rule.Mocks), callRule("picky", rule.Mocks), callRule("reach", rule.Effects))
	opts := report.Options{Names: rule.Names(rules, effects.Kinds()), LeaveNolint: leaveNolint}
	rules = slices.DeleteFunc(rules, func(r *rule.Rule) bool { return r.ID == off })
	analysistest.Run(t, ruletest.Dir(t), report.Analyzer(&settings, rules, opts), patterns...)
}

func TestDirectivesAndExclusions(t *testing.T) {
	t.Parallel()
	settings := config.Settings{Exclude: []config.Exclusion{
		{Paths: []string{"directives/exclude/legacy"}, Rules: []string{"mocks"}},
		{Paths: []string{"fixtures.test:**/named_test.go", "other.test:**"}},
	}}
	run(t, settings, false, "picky",
		"./directives/ignore", "./directives/effects", "./directives/nolint", "./directives/faults", "./directives/exclude/...")
}

func TestAllRulesOnMakesBroadDirectivesStale(t *testing.T) {
	t.Parallel()
	run(t, config.Settings{}, false, "", "./directives/strict")
}

func TestNolintIsLeftToADriverThatAppliesIt(t *testing.T) {
	t.Parallel()
	run(t, config.Settings{}, true, "", "./directives/golangci")
}
