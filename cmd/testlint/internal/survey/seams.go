package survey

import (
	"cmp"
	"slices"

	"testlint/analyzers"
	"testlint/analyzers/effects"
)

// A Seam is a function through which unit tests escape.
type Seam struct {
	Name    string         // with its import path
	Step    analyzers.Step // its short name and its place
	Kinds   []effects.Kind
	Reaches []*Test // the tests that escape through it
	Frees   int     // how many of them are known to escape nowhere else
}

// Seams ranks the seams by the tests that a fake there would free.
// Integration tests do not count: they are meant to escape.
func (s *Survey) Seams() []*Seam {
	var ranking []*Seam
	known := map[string]*Seam{}
	for _, p := range s.Packages {
		for _, t := range p.Tests {
			if t.Integration {
				continue
			}
			escapes := t.escapes()
			for name, through := range escapes {
				if name == "" {
					continue // Test code itself has the effect.
				}
				seam := known[name]
				if seam == nil {
					seam = &Seam{Name: name, Step: seamStep(through[0])}
					known[name], ranking = seam, append(ranking, seam)
				}
				seam.add(t, through, len(escapes) == 1)
			}
		}
	}
	slices.SortFunc(ranking, func(a, b *Seam) int {
		return cmp.Or(cmp.Compare(b.Frees, a.Frees), cmp.Compare(len(b.Reaches), len(a.Reaches)), cmp.Compare(a.Name, b.Name))
	})
	return ranking
}

func (s *Seam) add(t *Test, through []effects.Effect, only bool) {
	if s.Reaches = append(s.Reaches, t); only {
		s.Frees++
	}
	for _, e := range through {
		if !slices.Contains(s.Kinds, e.Kind) {
			s.Kinds = append(s.Kinds, e.Kind)
		}
	}
}

// escapes returns the likely escapes of a run of the test, by seam.
func (t *Test) escapes() map[string][]effects.Effect {
	found := map[string][]effects.Effect{}
	for _, part := range append([]*Test{t}, t.Needs...) {
		for _, e := range part.Effects {
			if VerdictOf(e) == Escaping {
				found[e.Seam] = append(found[e.Seam], e)
			}
		}
	}
	return found
}

func seamStep(e effects.Effect) analyzers.Step {
	if i := slices.IndexFunc(e.Trace, func(step analyzers.Step) bool { return step.Seam }); i >= 0 {
		return e.Trace[i]
	}
	return analyzers.Step{Function: e.Seam}
}
