package review

import (
	"fmt"
	"slices"
	"strings"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/forge"
)

// With maxRunes, these keep every comment within the 65,536 characters that GitHub takes.
const (
	maxSteps        = 8
	maxOthers       = 5
	maxSummaryBytes = 30_000
)

// explain returns the text of a comment on a finding. The others share its cause.
func (r *Review) explain(f analyzers.Finding, others []analyzers.Finding, at forge.Comment) string {
	paragraphs := []string{headline(f)}
	if at.Path != r.Change.Path(f.File) || max(f.Line, f.EndLine) < at.Line || f.Line > at.LastLine {
		paragraphs[0] += " at " + r.place(f.File, f.Line)
	}
	if len(f.Trace) > 1 {
		paragraphs = append(paragraphs, r.chain(f.Trace))
	}
	if f.Help != "" {
		paragraphs = append(paragraphs, "**Help:** "+prose(f.Help))
	}
	if len(others) > 0 {
		paragraphs = append(paragraphs, r.also(others))
	}
	if f.Fix != nil && at.Suggestion == nil {
		paragraphs = append(paragraphs, "`testlint --fix` makes this change.")
	}
	return strings.Join(append(paragraphs, background(f.Rule)...), "\n\n")
}

// background is for an author who has never run testlint. It stays folded.
func background(id string) []string {
	for _, rule := range analyzers.Rules() {
		if rule.ID == id {
			return []string{
				"<details><summary>Why testlint says so</summary>", rule.Why,
				fmt.Sprintf("If it is right as it is, write `//testlint:ignore %s` and the reason above the test, or above the package clause for the whole file.", id), "</details>",
			}
		}
	}
	return nil
}

func headline(f analyzers.Finding) string {
	label := "**" + f.Rule + "**"
	if f.Severity == analyzers.Hint {
		label += " (hint)"
	}
	text := label + ": " + prose(f.Message)
	if len(f.Trace) == 1 {
		text += " (" + code(f.Trace[0].Function) + ")"
	}
	return text
}

func headlineOf(body string) string {
	first, _, _ := strings.Cut(withoutMarker(body), "\n")
	return first
}

func (r *Review) place(file string, line int) string {
	return code(fmt.Sprintf("%s:%d", r.Change.Path(file), line))
}

// chain lists the calls. A long one keeps its start, its seam and its end.
func (r *Review) chain(trace []analyzers.Step) string {
	var items []string
	for i, step := range trace {
		if i >= maxSteps-2 && i < len(trace)-1 && !step.Seam && len(trace) > maxSteps {
			items = append(items, "- …")
			continue
		}
		item := "- " + code(step.Function)
		if step.File != "" {
			item += " at " + r.place(step.File, step.Line)
		}
		if step.Seam {
			item += " ← **fake this**"
		}
		items = append(items, item)
	}
	return "**Call chain:**\n" + strings.Join(slices.Compact(items), "\n")
}

func (r *Review) also(others []analyzers.Finding) string {
	var names []string
	for _, f := range others[:min(len(others), maxOthers)] {
		names = append(names, r.place(f.File, f.Line))
	}
	text := "Same cause at " + strings.Join(names, ", ")
	if more := len(others) - len(names); more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return text + "."
}

// summary lists the causes that have no comment of their own.
func (r *Review) summary(causes []cause) string {
	var text strings.Builder
	text.WriteString(marker{kind: summaryMarker, scope: digest(r.Scope)}.String())
	if len(causes) == 0 {
		return text.String() + "**testlint**: nothing is left of the findings that were listed here."
	}
	fmt.Fprintf(&text, "**testlint**: this change also brings these findings, which lie outside its diff or past the limit of %d comments.\n", maxComments)
	for i, c := range causes {
		if text.Len() > maxSummaryBytes {
			fmt.Fprintf(&text, "\n- and %d more, which `testlint --new-from-rev` lists", len(causes)-i)
			break
		}
		f := c.findings[0]
		fmt.Fprintf(&text, "\n- %s at %s", headline(f), r.place(f.File, f.Line))
		if seam := slices.IndexFunc(f.Trace, func(s analyzers.Step) bool { return s.Seam }); seam >= 0 {
			text.WriteString("\\\n  **Fake this:** " + code(f.Trace[seam].Function))
		}
		if f.Help != "" {
			text.WriteString("\\\n  **Help:** " + prose(f.Help))
		}
		if len(c.findings) > 1 {
			text.WriteString("\\\n  " + r.also(c.findings[1:]))
		}
	}
	if r.Incomplete {
		text.WriteString("\n\nSome packages could not be analysed: see the job's log.")
	}
	return text.String()
}

// mended returns the new text of a comment whose cause is gone, without its stale suggestion.
func (r *Review) mended(body string) string {
	m := readMarker(body)
	m.kind = mendedMarker
	text, _, _ := strings.Cut(withoutMarker(body), "\n```suggestion")
	return fmt.Sprintf("%s**Mended** as of %.12s.\n\n%s", m, r.Request.Head, strings.TrimSpace(text))
}
