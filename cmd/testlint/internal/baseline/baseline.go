// Package baseline remembers a code base's old findings, so that only new ones are reported.
package baseline

import (
	"path"

	"testlint/analyzers"
)

// A Baseline is a list of known findings.
type Baseline []Entry

// An Entry stands for one finding. Nothing in it depends on lines, or on where the checkout or the baseline lies.
type Entry struct {
	Module      string `json:"-"`    // the file groups entries by it
	File        string `json:"file"` // from the module's root, with slashes
	Test        string `json:"test,omitempty"`
	Rule        string `json:"rule"`
	Fingerprint string `json:"fingerprint"`
}

// kind is equal for the findings of one rule in one test, in whichever file of its package.
func (e Entry) kind() Entry {
	if e.Fingerprint = ""; e.Test != "" {
		e.File = path.Dir(e.File)
	}
	return e
}

// Subtract returns the findings that the baseline does not know, and the number of its entries that
// are no longer needed. An entry stands for the finding with its fingerprint. If that is gone, it
// stands for one other of its kind: an old finding stays old when its line is edited.
func (b Baseline) Subtract(findings []analyzers.Finding, scope *Scope) (fresh []analyzers.Finding, unneeded int) {
	unmatched := map[Entry]bool{}
	for _, e := range b {
		unmatched[e] = true
	}
	var changed []analyzers.Finding
	for _, f := range findings {
		if e := scope.entry(f); unmatched[e] {
			delete(unmatched, e)
		} else {
			changed = append(changed, f)
		}
	}

	spare := map[Entry]int{}
	for e := range unmatched {
		if scope.covers(e) {
			spare[e.kind()]++
			unneeded++
		}
	}
	for _, f := range changed {
		if kind := scope.entry(f).kind(); spare[kind] > 0 {
			spare[kind]--
			unneeded--
		} else {
			fresh = append(fresh, f)
		}
	}
	return fresh, unneeded
}

// Update returns a baseline of the findings, and of the old entries that the run did not look at.
func (b Baseline) Update(findings []analyzers.Finding, scope *Scope) Baseline {
	var updated Baseline
	for _, e := range b {
		if !scope.covers(e) {
			updated = append(updated, e)
		}
	}
	for _, f := range findings {
		updated = append(updated, scope.entry(f))
	}
	return updated
}
