package rule

import (
	"fmt"
	"strings"
)

// Page returns the rule's documentation as Markdown.
func (r *Rule) Page() string {
	var b strings.Builder
	fmt.Fprintf(&b, "# %s\n\n%s\n\n", r.ID, r.Summary)
	fmt.Fprintf(&b, "Family: `%s`. Preset: `%s`. Severity: `%s`.\n\n", r.Family, r.Preset, r.Severity)
	fmt.Fprintf(&b, "## Why\n\n%s\n", strings.TrimSpace(r.Why))
	for _, part := range []struct{ title, source string }{
		{"Code under test", r.Example.Code}, {"Bad", r.Example.Bad}, {"Good", r.Example.Good},
	} {
		if part.source != "" {
			fmt.Fprintf(&b, "\n## %s\n\n```go\n%s\n```\n", part.title, strings.TrimSpace(part.source))
		}
	}
	if len(r.LeavesAlone) > 0 {
		fmt.Fprintf(&b, "\n## What it leaves alone\n\n- %s\n", strings.Join(r.LeavesAlone, "\n- "))
	}
	return b.String()
}
