// Package survey joins the effects of many packages' tests, judges each test,
// ranks the seams, and prints all that.
package survey

import (
	"cmp"
	"regexp"
	"slices"

	"testlint/analyzers/effects"
	"testlint/cmd/testlint/internal/driver"
)

// A Survey lists what the tests of some packages reach.
type Survey struct {
	Packages   []*Package // by import path
	Incomplete bool       // some package, or half of one, could not be analysed
}

// A Package holds the tests of one test binary.
type Package struct {
	Path, Dir string
	Tests     []*Test // by file and line
	SetUps    []*Test // they run whichever tests are chosen
}

// A Test is a test or a set-up, with what cannot be left out when it runs.
type Test struct {
	effects.Test
	Needs []*Test // the package's set-ups, and the runner of its suite; only those with effects
}

// New joins the halves of each test binary.
func New(outcome *driver.Outcome[effects.Report]) *Survey {
	s := &Survey{Incomplete: len(outcome.Problems) > 0}
	byDir := map[string]*Package{}
	for _, half := range outcome.Packages {
		p := byDir[half.Dir]
		if p == nil {
			p = &Package{Path: half.Path, Dir: half.Dir}
			byDir[half.Dir], s.Packages = p, append(s.Packages, p)
		}
		for _, t := range half.Result.Tests {
			p.Tests = append(p.Tests, &Test{Test: t})
		}
		for _, t := range half.Result.SetUps {
			p.SetUps = append(p.SetUps, &Test{Test: t})
		}
	}
	for _, p := range s.Packages {
		p.link()
	}
	return s
}

func (p *Package) link() {
	slices.SortStableFunc(p.Tests, func(a, b *Test) int { return cmp.Compare(a.File, b.File) })
	p.SetUps = slices.DeleteFunc(p.SetUps, func(t *Test) bool { return len(t.Effects) == 0 })
	runners := map[string][]*Test{} // Each half may have one of a name.
	for _, t := range p.Tests {
		if t.IsFunction() && len(t.Effects) > 0 {
			runners[t.Name] = append(runners[t.Name], t)
		}
	}
	for _, t := range p.Tests {
		if t.Needs = p.SetUps; !t.IsFunction() {
			t.Needs = slices.Concat(p.SetUps, runners[t.Runner])
		}
	}
}

// IsFunction reports whether go test itself calls the test, and not a suite or Ginkgo.
func (t *Test) IsFunction() bool { return t.Name == t.Runner }

// Keep drops the tests whose name and runner do not match, and the packages that this empties.
func (s *Survey) Keep(pattern *regexp.Regexp) {
	s.Packages = slices.DeleteFunc(s.Packages, func(p *Package) bool {
		p.Tests = slices.DeleteFunc(p.Tests, func(t *Test) bool { return !pattern.MatchString(t.Name) && !pattern.MatchString(t.Runner) })
		return len(p.Tests) == 0 && !slices.ContainsFunc(p.SetUps, func(t *Test) bool { return pattern.MatchString(t.Name) })
	})
}

// A Verdict sums up effects. A greater one is worse.
type Verdict int

// The verdicts.
const (
	Pure      Verdict = iota // proved to have no effect
	Contained                // it stays within what it made or owns, or only reads the environment
	Uncertain                // an escape cannot be ruled out
	Escaping                 // it likely escapes
)

func (v Verdict) String() string { return [...]string{"pure", "contained", "uncertain", "escaping"}[v] }

// VerdictOf judges one effect.
func VerdictOf(e effects.Effect) Verdict {
	switch {
	case e.Kind.Escapes() && e.Certainty == effects.Likely:
		return Escaping
	case e.Kind.Escapes() || e.Kind == effects.Unknown:
		return Uncertain
	default:
		return Contained
	}
}

// Own judges the test's own effects.
func (t *Test) Own() Verdict {
	worst := Pure
	for _, e := range t.Effects {
		worst = max(worst, VerdictOf(e))
	}
	return worst
}

// Verdict judges a run of the test, with all that it needs.
func (t *Test) Verdict() Verdict {
	worst := t.Own()
	for _, needed := range t.Needs {
		worst = max(worst, needed.Own())
	}
	return worst
}
