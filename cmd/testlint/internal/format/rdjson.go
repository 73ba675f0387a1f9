package format

import (
	"io"
	"path/filepath"

	"testlint/analyzers"
)

// The Reviewdog Diagnostic Format. Its columns count bytes, as ours do.
type (
	rdResult struct {
		Source      rdSource       `json:"source"`
		Diagnostics []rdDiagnostic `json:"diagnostics"`
	}
	rdSource struct {
		Name string `json:"name"`
	}
	rdDiagnostic struct {
		Message     string         `json:"message"`
		Location    rdLocation     `json:"location"`
		Severity    string         `json:"severity"`
		Code        rdCode         `json:"code"`
		Suggestions []rdSuggestion `json:"suggestions,omitempty"`
		Related     []rdRelated    `json:"related_locations,omitempty"`
	}
	rdCode struct {
		Value string `json:"value"`
	}
	rdLocation struct {
		Path  string  `json:"path"`
		Range rdRange `json:"range"`
	}
	rdRange struct {
		Start rdPosition `json:"start"`
		End   rdPosition `json:"end,omitzero"`
	}
	rdPosition struct {
		Line   int `json:"line"`
		Column int `json:"column,omitempty"`
	}
	rdSuggestion struct {
		Range rdRange `json:"range"`
		Text  string  `json:"text"`
	}
	rdRelated struct {
		Message  string     `json:"message"`
		Location rdLocation `json:"location"`
	}
)

// RDJSON prints what reviewdog -f=rdjson reads.
func RDJSON(w io.Writer, run Run) error {
	result := rdResult{rdSource{"testlint"}, make([]rdDiagnostic, len(run.Findings))}
	files := sources{}
	for i, f := range run.Findings {
		d := rdDiagnostic{
			Message: describe(f), Severity: "WARNING", Code: rdCode{f.Rule},
			Location: rdLocation{Relative(f.File), rdRange{rdPosition{f.Line, f.Column}, rdPosition{f.EndLine, f.EndColumn}}},
		}
		if f.Severity == analyzers.Hint {
			d.Severity = "INFO"
		}
		for _, step := range f.Trace {
			if filepath.IsAbs(step.File) {
				d.Related = append(d.Related, rdRelated{step.Function, rdLocation{Relative(step.File), rdRange{Start: rdPosition{Line: step.Line}}}})
			}
		}
		// Each suggestion can be accepted alone, and part of a fix would break the file.
		if f.Fix != nil && len(f.Fix.Edits) == 1 {
			s, edit, src := rdSuggestion{Text: f.Fix.Edits[0].Text}, f.Fix.Edits[0], files.of(f.File)
			s.Range.Start.Line, s.Range.Start.Column = src.position(edit.Start)
			s.Range.End.Line, s.Range.End.Column = src.position(edit.End)
			d.Suggestions = []rdSuggestion{s}
		}
		result.Diagnostics[i] = d
	}
	return Encode(w, result)
}
