package format

import (
	"encoding/json"
	"io"

	"testlint/analyzers"
)

// JSON prints one object that holds all findings.
func JSON(w io.Writer, findings []analyzers.Finding) error {
	relative := make([]analyzers.Finding, len(findings))
	for i, f := range findings {
		f.File, f.Trace = Relative(f.File), RelativeTrace(f.Trace)
		relative[i] = f
	}
	return Encode(w, struct {
		Findings []analyzers.Finding `json:"findings"`
	}{relative})
}

// Encode prints a value as indented JSON.
func Encode[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
