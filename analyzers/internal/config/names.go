package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
)

// Names are the words that settings and directives may use.
type Names struct {
	Presets []string
	Rules   map[string][]string // for a rule or a family, the IDs of the rules that it stands for
	Effects []string
}

// RuleNames returns the names of rules and families, sorted.
func (n Names) RuleNames() []string { return slices.Sorted(maps.Keys(n.Rules)) }

// Choose returns the valid name that a user typed, whatever the letter case.
// For any other word, the error gives the nearest name.
func Choose(kind, typed string, valid []string) (string, error) {
	word := strings.ToLower(strings.TrimSpace(typed))
	if slices.Contains(valid, word) {
		return word, nil
	}
	message := fmt.Sprintf("unknown %s %.60q", kind, typed)
	nearest, similarity := nearest(word, valid)
	switch {
	case similarity >= 0.5:
		return "", fmt.Errorf("%s; did you mean %q?", message, nearest)
	case len(valid) <= 8:
		return "", fmt.Errorf("%s; use one of %s", message, strings.Join(valid, ", "))
	}
	return "", fmt.Errorf("%s; the nearest is %q", message, nearest)
}

// nearest returns the name that is most like a word, and their similarity from 0 to 1.
func nearest(word string, names []string) (best string, similarity float64) {
	word = word[:min(len(word), 100)]
	similarity = -1
	for _, name := range names {
		if s := levenshtein.Match(word, name, nil); s > similarity {
			best, similarity = name, s
		}
	}
	return best, similarity
}
