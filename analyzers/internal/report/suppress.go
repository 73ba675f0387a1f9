package report

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/rule"
)

// A suppressor applies the directives of one package.
type suppressor struct {
	Options
	directives []*directive
	runners    map[string]*inventory.Test // the tests that run a suite or specs, by name
}

func newSuppressor(fset *token.FileSet, inv *inventory.Inventory, opts Options) *suppressor {
	s := &suppressor{Options: opts, directives: directivesOf(fset, inv, opts.Names), runners: map[string]*inventory.Test{}}
	if opts.LeaveNolint {
		s.directives = slices.DeleteFunc(s.directives, func(d *directive) bool { return d.verb == nolint && d.err == nil })
	}
	for _, t := range inv.Tests {
		if t.Delegates {
			s.runners[t.Name] = t
		}
	}
	return s
}

// silences reports whether any directive covers a diagnostic, and marks those that do as used.
func (s *suppressor) silences(r reported) bool {
	// A test's finding may lie in set-up code outside it.
	places := []token.Pos{r.At.Pos()}
	if r.Test != nil {
		places = append(places, r.Test.Node.Pos())
		if runner := s.runners[r.Test.Runner]; runner != nil {
			places = append(places, runner.Node.Pos())
		}
	}
	silenced := false
	for _, d := range s.directives {
		if d.err == nil && slices.ContainsFunc(places, d.scope.holds) && d.covers(r) {
			d.used, silenced = true, true
		}
	}
	return silenced
}

func (d *directive) covers(r reported) bool {
	switch d.verb {
	case ignore:
		return r.rule.In(d.names)
	case effects:
		return slices.ContainsFunc(d.names, func(declared string) bool { return allows(declared, r.Effect) })
	}
	// golangci-lint knows only the place of a finding. And no comment may hide that it is itself stale.
	return d.scope.holds(r.At.Pos()) && r.At != d.comment
}

// faults returns the diagnostics about the directives themselves. Call it after silences has seen all others.
func (s *suppressor) faults(running []*rule.Rule) []reported {
	var faults []reported
	add := func(r *rule.Rule, d *directive, message, help string) {
		fault := reported{r, rule.Diagnostic{At: d.comment, Message: message, Help: help}}
		if slices.Contains(running, r) && !s.silences(fault) {
			faults = append(faults, fault)
		}
	}
	for _, d := range s.directives {
		if d.err != nil {
			add(invalidDirective, d, fmt.Sprintf("this directive does nothing: %v", d.err), usage(d.verb))
		}
	}
	for _, d := range s.directives {
		if d.err == nil && !d.used && s.allRun(d, running) {
			add(staleDirective, d, fmt.Sprintf("this directive for %s silences nothing", strings.Join(d.names, ", ")),
				"remove it, or move it to the line or the test that it is meant for")
		}
	}
	return faults
}

// allRun reports whether all rules that a directive could silence are running. If not, another run may need it.
func (s *suppressor) allRun(d *directive, running []*rule.Rule) bool {
	names := d.names
	switch {
	case d.verb == effects || len(names) == 0:
		return false
	case d.verb == nolint:
		names = s.Names.RuleNames()
	case staleDirective.In(names):
		return false
	}
	for _, name := range names {
		for _, id := range s.Names.Rules[name] {
			if !slices.ContainsFunc(running, func(r *rule.Rule) bool { return r.ID == id }) {
				return false
			}
		}
	}
	return true
}

func usage(v verb) string {
	switch v {
	case ignore:
		return `write //testlint:ignore RULE reason; "testlint rules" lists the rules`
	case effects:
		return "write //testlint:effects net,exec above a test or above the package clause"
	case nolint:
		return "write //nolint:testlint // reason"
	}
	return "write //testlint:ignore RULE reason, or //testlint:effects net,exec"
}

// excluded reports whether the settings silence a rule in a file.
func excluded(settings *config.Settings, inv *inventory.Inventory, r reported) bool {
	return slices.ContainsFunc(settings.Exclude, func(e config.Exclusion) bool {
		return (len(e.Rules) == 0 || r.rule.In(e.Rules)) && inv.MatchPath(e.Paths, r.At.Pos())
	})
}
