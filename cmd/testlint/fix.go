package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/fix"
	"testlint/cmd/testlint/internal/format"
)

// maxRounds bounds the passes over fixes that overlap, each of which must be found anew.
const maxRounds = 10

// fixing holds the flags that ask for fixes.
type fixing struct{ fix, diff bool }

func (f *fixing) addFixFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.fix, "fix", false, "apply the safe fixes, and report what is left")
	cmd.Flags().BoolVar(&f.diff, "diff", false, "print the safe fixes as a unified diff, and change nothing")
}

// A fixer carries one run's fixes out.
type fixer struct {
	cmd      *cobra.Command
	search   *search
	patterns []string

	found   *result // the latest
	scope   *fix.Scope
	refused map[string]bool // directories and files to leave untouched
	failed  bool            // a write failed
}

func newFixer(cmd *cobra.Command, s *search, patterns []string, found *result) *fixer {
	return &fixer{cmd: cmd, search: s, patterns: patterns, found: found, scope: fix.NewScope(cmd.Context(), patterns), refused: map[string]bool{}}
}

// printDiff prints what apply would do first. The status is that of the findings.
func (f *fixer) printDiff() error {
	packages, err := f.plan()
	if err != nil {
		return err
	}
	files, deferred := 0, 0
	for _, p := range packages {
		if err := p.Diff(f.cmd.OutOrStdout()); err != nil {
			return err
		}
		files, deferred = files+len(p.Changes), deferred+p.Deferred
	}
	f.found.summarise(f.cmd.ErrOrStderr())
	summary := "the diff changes " + format.Count(files, "file", "files")
	if deferred > 0 {
		summary += ", and leaves out " + format.Count(deferred, "overlapping fix", "overlapping fixes") + " that --fix applies afterwards"
	}
	f.say("%s", summary)
	return f.found.status()
}

// apply changes the files, and returns what is left to report.
func (f *fixer) apply() (*result, error) {
	changed := map[string]bool{}
	for range maxRounds {
		packages, err := f.plan()
		if err != nil {
			return nil, err
		}
		if len(packages) == 0 {
			break
		}
		for _, p := range packages {
			if p.Err = p.Write(); p.Err != nil {
				f.refuse(p.Dir, p.Err)
				f.failed = true
				continue
			}
			for _, c := range p.Changes {
				changed[c.File] = true
			}
		}
		if err := f.findAgain(); err != nil {
			return nil, err
		}
	}
	if len(changed) > 0 {
		f.say("fixed %s", format.Count(len(changed), "file", "files"))
	}
	f.found.incomplete = f.found.incomplete || f.failed
	return f.found, nil
}

// plan returns the changes that compile.
func (f *fixer) plan() ([]*fix.Package, error) {
	sources := fix.Sources{}
	for _, finding := range f.fixable() {
		if file := finding.File; sources[file] == nil && !f.refused[file] {
			if content, err := f.scope.Read(file); err != nil {
				f.refuse(file, err)
			} else {
				sources[file] = content
			}
		}
	}
	if len(sources) == 0 {
		return nil, nil
	}
	// A file may have changed since the analysis read it. Findings made between
	// the read above and the comparison in Write hold for these very bytes.
	if err := f.findAgain(); err != nil {
		return nil, err
	}
	packages := fix.Plan(f.fixable(), sources)
	if err := fix.Compile(f.cmd.Context(), packages, f.search.tags); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(packages, func(p *fix.Package) bool {
		if p.Err != nil {
			f.refuse(p.Dir, p.Err)
		}
		return p.Err != nil
	}), nil
}

func (f *fixer) fixable() []analyzers.Finding {
	return slices.DeleteFunc(slices.Concat(f.found.joint, f.found.findings), func(finding analyzers.Finding) bool {
		return finding.Fix == nil || f.refused[filepath.Dir(finding.File)]
	})
}

// findAgain repeats the search, but not the errors that the user has already seen.
func (f *fixer) findAgain() error {
	var messages bytes.Buffer
	stderr := f.cmd.ErrOrStderr()
	f.cmd.SetErr(&messages)
	found, err := f.search.find(f.cmd, f.patterns)
	f.cmd.SetErr(stderr)
	if err != nil {
		return err
	}
	if found.incomplete && !f.found.incomplete {
		fmt.Fprint(stderr, &messages)
	}
	f.found = found
	return nil
}

func (f *fixer) refuse(path string, why error) {
	f.refused[path] = true
	f.say("did not fix %s: %v", format.Relative(path), why)
}

func (f *fixer) say(message string, args ...any) {
	fmt.Fprintf(f.cmd.ErrOrStderr(), "testlint: %s\n", fmt.Sprintf(message, args...))
}
