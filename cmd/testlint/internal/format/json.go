package format

import (
	"encoding/json"
	"io"

	"testlint/analyzers"
)

// JSON prints one object that holds all findings.
func JSON(w io.Writer, run Run) error {
	relative := make([]analyzers.Finding, len(run.Findings))
	for i, f := range run.Findings {
		f.File, f.Trace = Relative(f.File), RelativeTrace(f.Trace)
		relative[i] = f
	}
	return Encode(w, struct {
		Findings   []analyzers.Finding `json:"findings"`
		Incomplete bool                `json:"incomplete,omitempty"`
	}{relative, run.Incomplete})
}

// Encode prints a value as indented JSON.
func Encode[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
