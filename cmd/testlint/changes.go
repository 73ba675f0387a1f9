package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/changes"
	"testlint/cmd/testlint/internal/format"
)

// onlyBrought returns the filter that keeps what a change brought.
func (s *search) onlyBrought(ctx context.Context) (_ filter, err error) {
	change := s.change
	if change == nil {
		if change, err = changes.Since(ctx, s.newFromRev); err != nil {
			return nil, err
		}
	}
	// The old code's progress and errors are none of the user's concern.
	quiet := &cobra.Command{}
	quiet.SetContext(ctx)
	quiet.SetErr(io.Discard)
	lintOld := func(files []string) ([]analyzers.Finding, bool) {
		found, err := (&search{selection: s.selection}).find(quiet, files)
		if err != nil {
			return nil, false
		}
		return found.findings, !found.incomplete
	}
	return func(r *result) error {
		brought, exact, err := change.Brought(ctx, r.findings, lintOld)
		if err != nil {
			return err
		}
		if hidden := len(r.findings) - len(brought); hidden > 0 {
			r.notes = append(r.notes, "left out "+format.Count(hidden, "finding", "findings")+" that the change did not bring")
		}
		if !exact {
			r.notes = append(r.notes, "the old code could not be analysed, so all findings in changed files count as new")
		}
		r.findings = brought
		return nil
	}, nil
}
