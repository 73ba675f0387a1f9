// Package survey joins the effects of many packages' tests, and prints them.
package survey

import (
	"encoding/json"
	"io"
	"path/filepath"

	"testlint/analyzers"
	"testlint/analyzers/effects"
)

// A Survey lists what tests reach.
type Survey struct {
	Tests  []effects.Test `json:"tests"`
	SetUps []effects.Test `json:"setUps"`
}

// New joins reports, and names their files from dir.
func New(dir string, reports []effects.Report) *Survey {
	s := &Survey{Tests: []effects.Test{}, SetUps: []effects.Test{}}
	for _, report := range reports {
		for _, t := range report.Tests {
			s.Tests = append(s.Tests, relative(dir, t))
		}
		for _, t := range report.SetUps {
			s.SetUps = append(s.SetUps, relative(dir, t))
		}
	}
	return s
}

// JSON prints the survey as one object.
func (s *Survey) JSON(w io.Writer) error { return json.NewEncoder(w).Encode(s) }

func relative(dir string, t effects.Test) effects.Test {
	rel := func(file string) string {
		if name, err := filepath.Rel(dir, file); err == nil {
			return filepath.ToSlash(name)
		}
		return file
	}
	t.File, t.Effects = rel(t.File), append([]effects.Effect{}, t.Effects...)
	for i, e := range t.Effects {
		t.Effects[i].Trace = append([]analyzers.Step{}, e.Trace...)
		for j, step := range e.Trace {
			t.Effects[i].Trace[j].File = rel(step.File)
		}
	}
	return t
}
