package survey

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"testlint/analyzers/effects"
	"testlint/cmd/testlint/internal/format"
)

// Text prints a line for each test, or with chains a paragraph, and then the seams.
func (s *Survey) Text(w io.Writer, chains bool) error {
	var out strings.Builder
	for _, p := range s.Packages {
		if len(p.Tests)+len(p.SetUps) == 0 {
			continue
		}
		fmt.Fprintln(&out, format.Harmless(p.Path))
		for i, t := range slices.Concat(p.SetUps, p.Tests) {
			fmt.Fprintf(&out, "  %-9s  %s\n", t.Verdict(), t.line(i < len(p.SetUps)))
			if chains {
				t.printChains(&out)
			}
		}
		fmt.Fprintln(&out)
	}
	if _, err := io.WriteString(w, out.String()); err != nil {
		return err
	}
	return printSeams(w, s.Seams())
}

func (t *Test) line(isSetUp bool) string {
	line := format.Harmless(t.Name)
	switch {
	case isSetUp:
		line += " [set-up]"
	case t.Integration:
		line += " [integration]"
	}
	if reason := t.Reason(Contained); reason != "" {
		line += ": " + reason
	}
	return line
}

// Reason lists the effects that give a test at least some verdict: its own, and those of what it needs if that is worse.
func (t *Test) Reason(least Verdict) string {
	var parts []string
	for _, e := range t.Effects {
		if VerdictOf(e) >= least {
			parts = append(parts, describe(e))
		}
	}
	for _, needed := range t.Needs {
		if own := needed.Own(); own >= least && own > t.Own() && own == t.Verdict() {
			return strings.Join(append(parts, "needs "+format.Harmless(needed.Name)+" ("+needed.Reason(own)+")"), ", ")
		}
	}
	return strings.Join(parts, ", ")
}

func describe(e effects.Effect) string {
	switch {
	case VerdictOf(e) == Escaping && e.Seam != "":
		return string(e.Kind) + " in " + format.Harmless(seamStep(e).Function)
	case e.Certainty == effects.Possible && e.Kind != effects.Unknown:
		return "possibly " + string(e.Kind)
	default:
		return string(e.Kind)
	}
}

func (t *Test) printChains(w io.Writer) {
	const indent = "             "
	fmt.Fprintf(w, "%s%s\n", indent, describePlace(t.File, t.Line))
	for _, e := range t.Effects {
		fmt.Fprintf(w, "%s%s, %s\n", indent, e.Kind, e.Certainty)
		for line := range strings.Lines(format.Chain(e.Trace)) {
			fmt.Fprint(w, indent, line)
		}
	}
}

func printSeams(w io.Writer, seams []*Seam) error {
	if len(seams) == 0 {
		return nil
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Seams, by the unit tests that a fake there would free:")
	fmt.Fprintln(table, "  frees\treaches\tfunction\teffects\tplace")
	for _, seam := range seams {
		fmt.Fprintf(table, "  %5d\t%7d\t%s\t%s\t%s\n", seam.Frees, len(seam.Reaches), format.Harmless(seam.Step.Function), seam.kinds(), describePlace(seam.Step.File, seam.Step.Line))
	}
	return table.Flush()
}

func (s *Seam) kinds() string {
	var names []string
	for _, kind := range effects.Kinds() {
		if slices.Contains(s.Kinds, kind) {
			names = append(names, string(kind))
		}
	}
	return strings.Join(names, ", ")
}

func describePlace(file string, line int) string {
	if file == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", format.Harmless(format.Relative(file)), line)
}

// Summary counts the tests of each verdict.
func (s *Survey) Summary() string {
	var counts [Escaping + 1]int
	total := 0
	for _, p := range s.Packages {
		for _, t := range p.Tests {
			counts[t.Verdict()]++
			total++
		}
	}
	if total == 0 {
		return "no tests found"
	}
	var parts []string
	for v, n := range counts {
		parts = append(parts, fmt.Sprintf("%d %s", n, Verdict(v)))
	}
	return format.Count(total, "test", "tests") + ": " + strings.Join(parts, ", ")
}
