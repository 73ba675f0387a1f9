// Package report turns the diagnostics of all rules into findings.
package report

import (
	"cmp"
	"fmt"
	"go/ast"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/memo"
	"testlint/analyzers/internal/rule"
)

// Options say how to read directives.
type Options struct {
	Names       config.Names // of all rules, running or not
	LeaveNolint bool         // the driver applies //nolint itself, and would call one that we applied unused
}

// Analyzer returns the one pass that reports. Its result is the package's []rule.Finding.
// It sees all rules at once, which it must to tell that a directive suppresses nothing.
func Analyzer(settings *config.Settings, rules []*rule.Rule, opts Options) *analysis.Analyzer {
	passes := make([]*analysis.Analyzer, len(rules))
	for i, r := range rules {
		passes[i] = r.Analyzer(settings)
	}
	return &analysis.Analyzer{
		Name:       "testlint", // golangci-lint prefixes messages with any other name
		Doc:        "find tests that cannot fail, pin implementation details or reach outside the process",
		Requires:   append([]*analysis.Analyzer{inventory.Analyzer}, passes...),
		ResultType: reflect.TypeFor[[]rule.Finding](),
		Run: func(pass *analysis.Pass) (any, error) {
			var all []reported
			for i, r := range rules {
				for _, d := range pass.ResultOf[passes[i]].([]rule.Diagnostic) {
					all = append(all, reported{r, d})
				}
			}
			inv := inventory.Of(pass)
			all = newSuppressor(pass.Fset, inv, opts).apply(all, rules)
			var generated memo.Map[*ast.File, bool]
			all = slices.DeleteFunc(all, func(r reported) bool {
				file := inv.FileOf(r.At.Pos())
				return file == nil || generated.Get(file, ast.IsGenerated) || excluded(settings, inv, r)
			})
			return publish(pass, firstOfEachTopic(all)), nil
		},
	}
}

// reported is a diagnostic with the rule that made it.
type reported struct {
	rule *rule.Rule
	rule.Diagnostic
}

// line says all that a reader needs, since go vet and golangci-lint show nothing else of a diagnostic.
func (r reported) line() string {
	line := fmt.Sprintf("%s (%s)", r.Message, r.rule.ID)
	if seam := slices.IndexFunc(r.Trace, func(s rule.Step) bool { return s.Seam }); seam >= 0 {
		line += "; seam: " + r.Trace[seam].Function
	}
	if r.Help != "" {
		line += "; help: " + r.Help
	}
	return line
}

func firstOfEachTopic(all []reported) []reported {
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(all, func(r reported) bool {
		key := [2]string{r.rule.ID, r.Topic}
		repeated := r.Topic != "" && seen[key]
		seen[key] = true
		return repeated
	})
}

func compare(a, b reported) int {
	return cmp.Or(cmp.Compare(a.At.Pos(), b.At.Pos()), cmp.Compare(a.rule.ID, b.rule.ID), cmp.Compare(a.Message, b.Message))
}

func publish(pass *analysis.Pass, all []reported) []rule.Finding {
	inv := inventory.Of(pass)
	slices.SortStableFunc(all, compare)
	all = slices.CompactFunc(all, func(a, b reported) bool { return compare(a, b) == 0 })

	var findings []rule.Finding
	prints := fingerprinter{inv: inv, seen: map[string]int{}}
	for _, r := range all {
		d := analysis.Diagnostic{
			Pos:      r.At.Pos(),
			End:      r.At.End(),
			Category: r.rule.ID,
			Message:  r.line(),
		}
		if r.Fix != nil {
			d.SuggestedFixes = []analysis.SuggestedFix{*r.Fix}
		}
		if len(r.FixWith) == 0 {
			pass.Report(d)
		}
		findings = append(findings, finding(pass.Fset, inv, r, prints.next(r)))
	}
	return findings
}
