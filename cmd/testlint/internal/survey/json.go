package survey

import (
	"io"

	"testlint/analyzers/effects"
	"testlint/cmd/testlint/internal/format"
)

type jsonTest struct {
	effects.Test
	Verdict string `json:"verdict"`
}

type jsonSeam struct {
	Seam    string         `json:"seam"`
	File    string         `json:"file"`
	Line    int            `json:"line"`
	Effects []effects.Kind `json:"effects"`
	Frees   int            `json:"frees"`
	Reaches int            `json:"reaches"`
}

// JSON prints the survey as one object, in which no list is null.
func (s *Survey) JSON(w io.Writer) error {
	tests, setUps, seams := []jsonTest{}, []jsonTest{}, []jsonSeam{}
	for _, p := range s.Packages {
		for _, t := range p.Tests {
			tests = append(tests, t.json())
		}
		for _, t := range p.SetUps {
			setUps = append(setUps, t.json())
		}
	}
	for _, seam := range s.Seams() {
		seams = append(seams, jsonSeam{seam.Name, format.Relative(seam.Step.File), seam.Step.Line, seam.Kinds, seam.Frees, len(seam.Reaches)})
	}
	return format.Encode(w, struct {
		Tests  []jsonTest `json:"tests"`
		SetUps []jsonTest `json:"setUps"`
		Seams  []jsonSeam `json:"seams"`

		Incomplete bool `json:"incomplete,omitempty"`
	}{tests, setUps, seams, s.Incomplete})
}

func (t *Test) json() jsonTest {
	out := jsonTest{t.Test, t.Verdict().String()}
	out.File, out.Effects = format.Relative(t.File), make([]effects.Effect, len(t.Effects))
	for i, e := range t.Effects {
		e.Trace = format.RelativeTrace(e.Trace)
		out.Effects[i] = e
	}
	return out
}
