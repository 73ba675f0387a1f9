package report

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"sort"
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

// unsilenced returns the diagnostics that no directive covers, and marks the directives that cover one as used.
func (s *suppressor) unsilenced(all []reported) []reported {
	type place struct {
		pos   token.Pos
		index int // in all
	}
	var places []place
	for i, r := range all {
		places = append(places, place{r.At.Pos(), i})
		if r.Test != nil { // Its finding may lie in set-up code outside it.
			places = append(places, place{r.Test.Node.Pos(), i})
			if runner := s.runners[r.Test.Runner]; runner != nil {
				places = append(places, place{runner.Node.Pos(), i})
			}
		}
	}
	slices.SortFunc(places, func(a, b place) int { return cmp.Compare(a.pos, b.pos) })
	before := func(pos token.Pos) int {
		return sort.Search(len(places), func(i int) bool { return places[i].pos >= pos })
	}

	silenced := make([]bool, len(all))
	for _, d := range s.directives {
		for _, p := range places[before(d.scope.from):before(d.scope.to)] {
			if d.err == nil && d.covers(all[p.index]) {
				d.used, silenced[p.index] = true, true
			}
		}
	}
	var kept []reported
	for i, r := range all {
		if !silenced[i] {
			kept = append(kept, r)
		}
	}
	return kept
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

// apply returns the diagnostics that outlive the directives, and those about the directives themselves.
func (s *suppressor) apply(all []reported, running []*rule.Rule) []reported {
	if slices.Contains(running, invalidDirective) {
		for _, d := range s.directives {
			if d.err != nil {
				all = append(all, reported{invalidDirective, rule.Diagnostic{
					At: d.comment, Message: fmt.Sprintf("this directive does nothing: %v", d.err), Help: usage(d.verb),
				}})
			}
		}
	}
	all = s.unsilenced(all)

	var stale []reported
	for _, d := range s.directives {
		if d.err == nil && !d.used && slices.Contains(running, staleDirective) && s.allRun(d, running) {
			stale = append(stale, reported{staleDirective, rule.Diagnostic{
				At: d.comment, Message: fmt.Sprintf("this directive for %s silences nothing", strings.Join(d.names, ", ")),
				Help: "remove it, or move it to the line or the test that it is meant for",
			}})
		}
	}
	return append(all, s.unsilenced(stale)...)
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
