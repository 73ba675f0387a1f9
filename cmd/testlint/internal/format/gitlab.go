package format

import (
	"io"

	"testlint/analyzers"
)

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
			End   int `json:"end"`
		} `json:"lines"`
	} `json:"location"`
}

// GitLab prints a Code Quality report.
func GitLab(w io.Writer, run Run) error {
	issues := make([]gitlabIssue, len(run.Findings))
	for i, f := range run.Findings {
		issue := gitlabIssue{Description: describe(f), CheckName: f.Rule, Fingerprint: f.Fingerprint, Severity: "major"}
		if f.Severity == analyzers.Hint {
			issue.Severity = "info"
		}
		issue.Location.Path = fromRoot(f.File)
		issue.Location.Lines.Begin, issue.Location.Lines.End = f.Line, f.EndLine
		issues[i] = issue
	}
	return Encode(w, issues)
}
