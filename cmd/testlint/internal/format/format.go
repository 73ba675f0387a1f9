// Package format prints findings. It takes them as the analyzers give them, with absolute files.
package format

import (
	"io"
	"strings"

	"testlint/analyzers"
)

// A Run is what a format prints.
type Run struct {
	Findings   []analyzers.Finding
	Incomplete bool   // some package could not be analysed
	Version    string // of testlint
	Colour     bool
}

// A Printer prints a run in one format.
type Printer func(io.Writer, Run) error

// Printers holds each format by its name.
var Printers = map[string]Printer{
	"text": Text, "json": JSON, "sarif": SARIF, "rdjson": RDJSON, "github": GitHub, "gitlab": GitLab,
}

// describe returns a finding's message, call chain and help, for the formats that have one text for all.
func describe(f analyzers.Finding) string {
	lines := []string{Harmless(f.Message)}
	if len(f.Trace) > 0 {
		functions := make([]string, len(f.Trace))
		for i, step := range f.Trace {
			if functions[i] = Harmless(step.Function); step.Seam {
				functions[i] += " (fake this)"
			}
		}
		lines = append(lines, "via "+strings.Join(functions, " → "))
	}
	if f.Help != "" {
		lines = append(lines, "help: "+Harmless(f.Help))
	}
	return strings.Join(lines, "\n")
}
