package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/changes"
)

// search holds the flags that decide which findings a user sees. Linting and reviewing share it.
type search struct {
	selection
	baseline      string
	writeBaseline bool
	newFromRev    string
	change        *changes.Change // stands in for newFromRev, if a command knows it already
}

func (s *search) addFlags(cmd *cobra.Command) {
	s.selection.addFlags(cmd)
	s.addRuleFlags(cmd)
	cmd.Flags().StringVar(&s.baseline, "baseline", "", "report only findings that are not in this `file`")
	cmd.Flags().StringVar(&s.newFromRev, "new-from-rev", "", "report only what the changes since this git `revision` brought")
}

// A result is what a search found.
type result struct {
	findings   []analyzers.Finding // by file, line and column; files are absolute
	joint      []analyzers.Finding // parts of fixes to several files, for --fix alone
	dirs       []string            // of the packages with tests that were analysed, sorted
	files      []string            // the files of those packages, absolute
	incomplete bool                // some package was not, and has been named on standard error
	notes      []string            // for the summary, such as how many findings a filter hid
}

// A filter takes findings out of a result.
type filter func(*result) error

// filters returns the filters that the flags ask for, in the order to apply them.
// It runs before the analysis, so that a bad flag fails at once.
func (s *search) filters(cmd *cobra.Command, patterns []string) ([]filter, error) {
	var filters []filter
	if s.baseline != "" || s.writeBaseline { // first, since it must see all findings
		fresh, err := s.notInBaseline(patterns)
		if err != nil {
			return nil, err
		}
		filters = append(filters, fresh)
	}
	if s.newFromRev != "" || s.change != nil {
		brought, err := s.onlyBrought(cmd.Context())
		if err != nil {
			return nil, err
		}
		filters = append(filters, brought)
	}
	return filters, nil
}

// find analyses the packages and returns the findings that pass the filters.
func (s *search) find(cmd *cobra.Command, patterns []string) (*result, error) {
	filters, err := s.filters(cmd, patterns)
	if err != nil {
		return nil, err
	}
	outcome, err := analyse[[]analyzers.Finding](cmd, &s.selection, patterns, analyzers.New)
	if err != nil {
		return nil, err
	}
	r := &result{incomplete: len(outcome.Problems) > 0}
	for _, pkg := range outcome.Packages {
		r.findings, r.dirs = append(r.findings, pkg.Result...), append(r.dirs, pkg.Dir)
		r.files = append(r.files, pkg.Files...)
	}
	slices.Sort(r.dirs)
	r.dirs = slices.Compact(r.dirs)
	slices.SortStableFunc(r.findings, func(a, b analyzers.Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Test, b.Test), cmp.Compare(a.Message, b.Message))
	})
	if len(filters) == 0 { // A filter asks to leave old code alone.
		r.joint = slices.DeleteFunc(slices.Clone(r.findings), func(f analyzers.Finding) bool { return !f.Joint() })
	}
	r.findings = slices.DeleteFunc(r.findings, analyzers.Finding.Joint)
	for _, filter := range filters {
		if err := filter(r); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// status returns the exit status as an error, or nil for 0.
func (r *result) status() error {
	switch {
	case r.incomplete:
		return statusIncomplete
	case slices.ContainsFunc(r.findings, func(f analyzers.Finding) bool { return f.Severity != analyzers.Hint }):
		return statusFindings
	}
	return nil
}
