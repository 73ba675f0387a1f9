package solver

import (
	"slices"
	"testing"

	"testlint/analyzers/effects/internal/stdlib"
	"testlint/analyzers/effects/internal/summary"
)

// With arguments that may be anything, an entry has an effect if its verbs say so. An unknown verb panics.
func TestEveryEntryRuns(t *testing.T) {
	t.Parallel()
	for path, entries := range stdlib.Entries() {
		for name, entry := range entries {
			m := New(Program{
				Summary:  func(string) *summary.Package { return nil },
				Override: func(string) ([]Kind, bool) { return nil, false },
			}, false)
			m.site = &summary.Node{}
			m.opaque(&function{ref: summary.NewRef(path, name), entry: entry}, nil, nil, nil)
			if entry.Acts() && len(m.found) == 0 && !entry.Has("database") {
				t.Errorf("%s.%s has no effect", path, name)
			}
			for _, e := range m.found {
				if !slices.Contains(stdlib.Kinds(), e.Kind) {
					t.Errorf("%s.%s has the effect %q", path, name, e.Kind)
				}
			}
		}
	}
}
