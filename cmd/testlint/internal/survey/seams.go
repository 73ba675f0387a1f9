package survey

import (
	"cmp"
	"path/filepath"
	"slices"

	"testlint/analyzers"
	"testlint/analyzers/effects"
)

// A Seam is a function through which unit tests escape.
type Seam struct {
	Name    string
	Step    analyzers.Step // where it lies
	Kinds   []effects.Kind
	Reaches []*Test // the tests that escape through it
	Frees   int     // how many of them are known to escape nowhere else
}

// Seams ranks the seams by the tests that a fake there would free.
// Integration tests do not count: they are meant to escape.
func (s *Survey) Seams() []*Seam {
	var ranking []*Seam
	known := map[seamKey]*Seam{}
	for _, p := range s.Packages {
		for _, t := range p.Tests {
			if t.Integration {
				continue
			}
			escapes := t.escapes()
			for key, through := range escapes {
				if key.name == "" {
					continue // Test code itself has the effect.
				}
				seam := known[key]
				if seam == nil {
					seam = &Seam{Name: key.name, Step: seamStep(through[0])}
					known[key], ranking = seam, append(ranking, seam)
				}
				seam.add(t, through, len(escapes) == 1)
			}
		}
	}
	slices.SortFunc(ranking, func(a, b *Seam) int {
		return cmp.Or(cmp.Compare(b.Frees, a.Frees), cmp.Compare(len(b.Reaches), len(a.Reaches)),
			cmp.Compare(a.Name, b.Name), cmp.Compare(a.Step.File, b.Step.File))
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

// A seamKey tells apart functions of one name in different packages.
type seamKey struct{ name, dir string }

// escapes returns the likely escapes of a run of the test, by seam.
func (t *Test) escapes() map[seamKey][]effects.Effect {
	found := map[seamKey][]effects.Effect{}
	for _, part := range append([]*Test{t}, t.Needs...) {
		for _, e := range part.Effects {
			if VerdictOf(e) == Escaping {
				key := seamKey{e.Seam, filepath.Dir(seamStep(e).File)}
				found[key] = append(found[key], e)
			}
		}
	}
	return found
}

func seamStep(e effects.Effect) analyzers.Step {
	if i := slices.IndexFunc(e.Trace, func(step analyzers.Step) bool { return step.Seam }); i >= 0 {
		return e.Trace[i]
	}
	return analyzers.Step{}
}
