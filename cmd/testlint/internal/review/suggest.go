package review

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/fix"
	"testlint/cmd/testlint/internal/forge"
)

// A longer suggestion is harder to check than testlint --fix is to run.
const (
	maxSuggestedLines = 40
	maxSuggestedBytes = 8000
)

// unsafeInBlock matches what could end a code block, or pass for a GitLab
// quick action or, in a dry run's output, for a command to a CI job or a terminal.
var unsafeInBlock = regexp.MustCompile("```" + `|(?m)^\s*(/\w|::)|##\[|[^\P{Cc}\t\n]`)

// suggest returns a comment on the lines that a finding's fix replaces, if they fit in one.
func (r *Review) suggest(f analyzers.Finding) (forge.Comment, bool) {
	if f.Fix == nil {
		return forge.Comment{}, false
	}
	source, err := os.ReadFile(f.File)
	if err != nil {
		return forge.Comment{}, false
	}
	planned := fix.Plan([]analyzers.Finding{f}, fix.Sources{f.File: source})
	if len(planned) != 1 || planned[0].Err != nil {
		return forge.Comment{}, false
	}
	first, last, text := replacement(lines(source), lines(planned[0].Changes[0].New))
	path := r.Change.Path(f.File)
	fits := last-first < maxSuggestedLines && len(text) <= maxSuggestedBytes && r.Request.Diff[path].Shows(first, last)
	return forge.Comment{Path: path, Line: first, LastLine: last, Suggestion: &text}, fits && !unsafeInBlock.MatchString(text)
}

// lines ends every line in a bare line feed, as comments do.
func lines(source []byte) []string {
	text := strings.ReplaceAll(string(source), "\r\n", "\n")
	return slices.Collect(strings.Lines(strings.TrimSuffix(text, "\n") + "\n"))
}

// replacement returns the shortest run of old lines, at least one, whose replacement by text gives the new lines.
func replacement(before, after []string) (first, last int, text string) {
	first = 1
	for len(before) > 1 && len(after) > 0 && before[0] == after[0] {
		before, after, first = before[1:], after[1:], first+1
	}
	for len(before) > 1 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	return first, first + len(before) - 1, strings.Join(after, "")
}
