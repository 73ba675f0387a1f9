package main

import (
	"fmt"
	"io"
	"strings"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/format"
)

// incompleteNote ends the summary of a run that could not look at everything.
const incompleteNote = "; the run is incomplete"

func (r *result) printNotes(w io.Writer) {
	for _, note := range r.notes {
		fmt.Fprintln(w, "testlint:", note)
	}
}

// summarise says in a line or two what the run came to.
func (r *result) summarise(w io.Writer) {
	r.printNotes(w)
	if len(r.dirs) == 0 {
		if !r.incomplete {
			fmt.Fprintln(w, "testlint: no tests found")
		}
		return
	}

	var warnings, hints, fixable int
	for _, f := range r.findings {
		if f.Severity == analyzers.Hint {
			hints++
		} else {
			warnings++
		}
		if f.Fix != nil {
			fixable++
		}
	}
	var counts []string
	if warnings > 0 {
		counts = append(counts, format.Count(warnings, "warning", "warnings"))
	}
	if hints > 0 {
		counts = append(counts, format.Count(hints, "hint", "hints"))
	}
	if len(counts) == 0 {
		counts = []string{"no findings"}
	}
	line := strings.Join(counts, " and ") + " in " + format.Count(len(r.dirs), "package", "packages")
	if fixable > 0 {
		line += fmt.Sprintf("; --fix mends %d", fixable)
	}
	if r.incomplete {
		line += incompleteNote
	}
	fmt.Fprintln(w, "testlint:", line)
}
