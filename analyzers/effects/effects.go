// Package effects finds unit tests that reach outside the process.
//
// Each package is compiled to a summary (internal/summary). Each test is then run on those
// summaries with its own values (internal/solver), with a table for the standard library (internal/stdlib).
package effects

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"testlint/analyzers/effects/internal/solver"
	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/rule"
)

// An effectRule is a rule's declaration with the effects that it objects to.
type effectRule struct {
	rule.Rule
	certainty Certainty
	objects   func(Kind) bool
}

// Rules returns the family's rules. They share one solution of each test.
func Rules(settings *config.Settings) []*rule.Rule {
	solved := solverAnalyzer(settings, false)
	var rules []*rule.Rule
	for _, r := range []effectRule{netRule, fileRule, execRule, envRule, sleepRule, envReadRule, containedRule, possibleRule} {
		r.Family, r.Severity, r.Requires = rule.Effects, rule.Warning, []*analysis.Analyzer{solved}
		r.LeavesAlone = slices.Concat(r.LeavesAlone, leftAlone)
		r.Run = func(pass *rule.Pass) { r.run(pass, pass.ResultOf[solved].(*binary)) }
		rules = append(rules, &r.Rule)
	}
	return rules
}

var leftAlone = []string{
	"Integration tests: those whose build tag, directory, file name or name says integration, e2e or acceptance, " +
		"that skip under `testing.Short()` or an environment variable, that use containers, envtest or `gexec.Build`, or that the configuration names.",
	"What `//testlint:effects` allows a test or a file.",
}

func oneOf(kinds ...Kind) func(Kind) bool {
	return func(k Kind) bool { return slices.Contains(kinds, k) }
}

func (r *effectRule) run(pass *rule.Pass, b *binary) {
	var found []rule.Diagnostic
	for _, s := range b.subjects() {
		if s.isIntegration() {
			continue
		}
		// A directive may allow one kind and not another, so all are handed on, in order of weight.
		effects := b.effects(s, r.certainty)
		for _, e := range effects {
			if !r.objects(e.Kind) || e.Search && slices.ContainsFunc(effects, isExec) {
				continue
			}
			c := b.chain(s, e)
			d := rule.Diagnostic{
				At: c.start, Test: s.test, Effect: string(e.Kind), Trace: c.trace,
				Message: fmt.Sprintf("%s %s", s.label(), describe(e, r.certainty)),
				Help:    c.help(e, r.certainty), Cause: c.cause(e), Topic: fmt.Sprint(s.name, s.node.Pos()),
			}
			if e.Kind == EnvWrite && r.certainty == Likely {
				d.Fix = envFix(pass, s, c.start)
			}
			found = append(found, d)
		}
	}
	dropUnusedImports(pass, found)
	for _, d := range found {
		pass.Report(d)
	}
}

func isExec(e solver.Effect) bool { return e.Kind == Exec }
