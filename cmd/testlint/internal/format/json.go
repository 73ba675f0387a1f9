// Package format prints findings.
package format

import (
	"encoding/json"
	"io"

	"testlint/analyzers"
)

// JSON prints one object that holds all findings.
func JSON(w io.Writer, findings []analyzers.Finding) error {
	return json.NewEncoder(w).Encode(struct {
		Findings []analyzers.Finding `json:"findings"`
	}{findings})
}
