// Package hermetic runs go test without the tests that escape.
//
// It hides them from the compiler, through an overlay. Unlike a -skip pattern, that holds per
// package, has no limit of length, reaches into suites, and leaves every flag to the user.
package hermetic

import (
	"fmt"
	"maps"
	"slices"

	"testlint/cmd/testlint/internal/format"
	"testlint/cmd/testlint/internal/survey"
)

// A Plan says what go test will run.
type Plan struct {
	Packages []*Package
	overlay  map[string][]byte
}

// A Package is the plan for one test binary.
type Package struct {
	*survey.Package
	Barred  string                  // why none of it runs, if so
	LeftOut map[*survey.Test]string // with the reason
}

// New chooses the tests that do not likely escape, or with pure those that are proved pure.
func New(s *survey.Survey, pure bool) (*Plan, error) {
	least := survey.Escaping
	if pure {
		least = survey.Contained
	}
	plan := &Plan{overlay: map[string][]byte{}}
	for _, surveyed := range s.Packages {
		p := &Package{Package: surveyed, LeftOut: map[*survey.Test]string{}}
		plan.Packages = append(plan.Packages, p)
		// A set-up runs even for no test at all.
		if i := slices.IndexFunc(p.SetUps, func(t *survey.Test) bool { return t.Own() >= least }); i >= 0 {
			p.Barred = fmt.Sprintf("%s runs before any of them: %s", format.Harmless(p.SetUps[i].Name), p.SetUps[i].Reason(least))
			continue
		}
		for _, t := range p.Tests {
			if t.Verdict() >= least {
				p.LeftOut[t] = t.Reason(least)
			}
		}
		if onlyKnown := pure || s.Incomplete; len(p.LeftOut) > 0 || onlyKnown {
			src, err := readSource(p.Dir)
			if err != nil {
				return nil, err
			}
			if p.hide(src); onlyKnown {
				src.hideOthers(p.Tests, pure)
			}
			maps.Copy(plan.overlay, src.edited())
		}
	}
	return plan, nil
}

// hide hides the tests that are left out, and leaves out those that disappear with them.
func (p *Package) hide(src *source) {
	with := map[place]*survey.Test{} // a hidden place, and the test that it was hidden for
	hiddenRunners := map[string]*survey.Test{}
	for _, t := range p.Tests {
		switch {
		case p.LeftOut[t] == "":
		case src.hide(t):
			with[placeOf(t)] = t
		case t.IsFunction() || t.Runner == "":
			p.Barred = format.Harmless(t.Name) + " cannot be left out alone: " + p.LeftOut[t]
		default:
			hiddenRunners[t.Runner] = t
		}
	}
	for _, t := range p.Tests {
		cause := hiddenRunners[t.Runner]
		if cause != nil && t.IsFunction() && !src.hide(t) {
			p.Barred = format.Harmless(cause.Name) + " cannot be left out alone: " + p.LeftOut[cause]
		}
		if cause == nil && !t.IsFunction() {
			cause = with[placeOf(t)]
		}
		if cause != nil && p.LeftOut[t] == "" {
			p.LeftOut[t] = "cannot run without " + format.Harmless(cause.Name)
		}
	}
}

// A place declares one test, or several: a shared Ginkgo behaviour, or a method that suites inherit.
type place struct {
	file string
	line int
}

func placeOf(t *survey.Test) place { return place{t.File, t.Line} }
