package format

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"testlint/analyzers"
)

// Text prints findings for people, folding those that share a cause into the first.
func Text(w io.Writer, run Run) error {
	p := textPrinter{Writer: bufio.NewWriter(w), colour: run.Colour, sources: sources{}}
	for i, group := range ByCause(run.Findings) {
		if i > 0 {
			fmt.Fprintln(p)
		}
		p.finding(group[0])
		if len(group) > 1 {
			fmt.Fprintln(p, " ", p.paint(faint, "same cause in "+others(group)))
		}
	}
	return p.Flush()
}

// ByCause groups the findings of one rule that one change would mend, and keeps their order.
func ByCause(findings []analyzers.Finding) [][]analyzers.Finding {
	var groups [][]analyzers.Finding
	index := map[[2]string]int{}
	for _, f := range findings {
		key := [2]string{f.Rule, f.Cause}
		if _, ok := index[key]; !ok {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], f)
	}
	return groups
}

// others counts what follows the first of a group: in tests if each is another test's, or else in places.
func others(group []analyzers.Finding) string {
	tests := map[[2]string]bool{}
	for _, f := range group {
		if f.Test != "" {
			tests[[2]string{f.Package, f.Test}] = true
		}
	}
	if len(tests) == len(group) {
		return Count(len(group)-1, "more test", "more tests")
	}
	return Count(len(group)-1, "more place", "more places")
}

// A style is the parameter of a terminal's colour sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	green  style = "32"
	yellow style = "1;33"
	cyan   style = "1;36"
)

type textPrinter struct {
	*bufio.Writer
	colour  bool
	sources sources
}

func (p textPrinter) paint(s style, text string) string {
	if !p.colour {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func (p textPrinter) finding(f analyzers.Finding) {
	accent := yellow
	if f.Severity == analyzers.Hint {
		accent = cyan
	}
	fmt.Fprintf(p, "%s:%d:%d: %s %s\n", Harmless(Relative(f.File)), f.Line, f.Column,
		p.paint(bold, Harmless(f.Message)), p.paint(accent, "("+f.Rule+")"))
	p.excerpt(f, accent)
	p.chain(f.Trace, accent)
	if f.Help != "" {
		fmt.Fprintln(p, " ", p.paint(green, "help:"), Harmless(f.Help))
	}
}

// excerptRunes limits what is shown of a line on each side of the finding's start.
const excerptRunes = 120

// excerpt prints the finding's first line, with carets under the part that it is about.
func (p textPrinter) excerpt(f analyzers.Finding, accent style) {
	before, after := p.sources.of(f.File).split(f.Line, f.Column)
	if after = strings.TrimRight(after, " \t"); after == "" {
		return
	}
	if runes := []rune(before); len(runes) > excerptRunes {
		before = "…" + string(runes[len(runes)-excerptRunes:])
	}
	ellipsis := ""
	if runes := []rune(after); len(runes) > excerptRunes {
		after, ellipsis = string(runes[:excerptRunes]), "…"
	}
	marked := after
	if f.EndLine == f.Line {
		marked = after[:min(max(f.EndColumn-f.Column, 0), len(after))]
	}
	number := fmt.Sprintf("%5d", f.Line)
	fmt.Fprintln(p, p.paint(faint, number+" |"), Harmless(before+after)+ellipsis)
	fmt.Fprintln(p, p.paint(faint, pad("", len(number))+" |"),
		pad("", width(before))+p.paint(accent, strings.Repeat("^", max(width(marked), 1))))
}

// Chain returns a call chain as Text prints it, without colour.
func Chain(trace []analyzers.Step) string {
	var text strings.Builder
	p := textPrinter{Writer: bufio.NewWriter(&text)}
	p.chain(trace, bold)
	_ = p.Flush() // A Builder takes all.
	return text.String()
}

func (p textPrinter) chain(trace []analyzers.Step, accent style) {
	places := make([]string, len(trace))
	functionWidth, placeWidth := 20, 0
	for i, step := range trace {
		if step.File != "" {
			places[i] = Relative(step.File) + ":" + strconv.Itoa(step.Line)
			functionWidth, placeWidth = max(functionWidth, width(step.Function)), max(placeWidth, width(places[i]))
		}
	}
	label := "via"
	for i, step := range trace {
		line := "  " + pad(label, 5) + pad(step.Function, functionWidth) + "   " + pad(places[i], placeWidth)
		if step.Seam {
			line += "   " + p.paint(accent, "<- fake this")
		}
		fmt.Fprintln(p, strings.TrimRight(line, " "))
		label = ""
	}
}

// width returns the number of a terminal's cells that Harmless text takes.
func width(text string) int { return uniseg.StringWidth(Harmless(text)) }

func pad(text string, to int) string {
	return Harmless(text) + strings.Repeat(" ", max(to-width(text), 0))
}

// Harmless returns users' text as one line that cannot steer a terminal or reorder what is
// shown: a tab becomes a space, and what else is not visible becomes a Go escape.
func Harmless(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
			b.WriteByte(' ')
		case unicode.IsGraphic(r):
			b.WriteRune(r)
		default:
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}
