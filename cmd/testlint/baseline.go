package main

import (
	"errors"
	"fmt"
	"io/fs"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/baseline"
	"testlint/cmd/testlint/internal/format"
)

// notInBaseline returns the filter that hides known findings. With --write-baseline, it first makes all known.
func (s *search) notInBaseline(patterns []string) (filter, error) {
	if s.baseline == "" {
		return nil, errors.New("--write-baseline needs --baseline FILE")
	}
	known, err := baseline.Read(s.baseline)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && !s.writeBaseline:
		return nil, fmt.Errorf("the baseline %s does not exist; create it with --write-baseline", s.baseline)
	case err != nil && !missing:
		return nil, err
	}
	settings, err := s.settings()
	if err != nil {
		return nil, err
	}
	var rules []string
	for _, r := range analyzers.Rules() {
		if analyzers.Selects(settings, r) {
			rules = append(rules, r.ID)
		}
	}

	return func(r *result) error {
		scope := baseline.NewScope(rules, r.files, patterns)
		if s.writeBaseline {
			if r.incomplete {
				return fmt.Errorf("did not write %s: the run is incomplete", s.baseline)
			}
			known = known.Update(r.findings, scope)
			if err := known.Write(s.baseline); err != nil {
				return fmt.Errorf("cannot write %s: %w", s.baseline, err)
			}
			r.findings, r.notes = nil, append(r.notes, fmt.Sprintf("wrote %s to %s", format.Count(len(known), "entry", "entries"), s.baseline))
			return nil
		}

		fresh, unneeded := known.Subtract(r.findings, scope)
		if hidden := len(r.findings) - len(fresh); hidden > 0 {
			r.notes = append(r.notes, "the baseline hides "+format.Count(hidden, "finding", "findings"))
		}
		if unneeded > 0 {
			r.notes = append(r.notes, format.Count(unneeded, "baseline entry is", "baseline entries are")+" no longer needed; --write-baseline updates the file")
		}
		r.findings = fresh
		return nil
	}, nil
}
