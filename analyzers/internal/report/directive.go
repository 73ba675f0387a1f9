package report

import (
	"errors"
	"fmt"
	"go/ast"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"testlint/analyzers/internal/config"
)

// A verb says what a directive does.
type verb string

const (
	ignore  verb = "ignore"  // //testlint:ignore RULE,RULE reason
	effects verb = "effects" // //testlint:effects EFFECT,EFFECT
	nolint  verb = "nolint"  // //nolint:testlint, and those forms that name every linter
)

// A directive is a comment that silences findings.
type directive struct {
	comment *ast.Comment
	verb    verb
	names   []string // of rules and families, or of effects; for nolint, testlint if it is named
	err     error    // why it is malformed, in which case it silences nothing

	scope span
	used  bool
}

var (
	// Spaces and letter case are forgiven: gofmt itself adds a space to some comments.
	ourDirective = lazy(`(?i)^(?://|/\*)\s*testlint\s*:(\s*)([\w-]*)[\s:=]*(.*?)\s*(?:\*/)?$`)
	// As golangci-lint reads it, so that both silence the same findings.
	nolintDirective = lazy(`^//[/ ]*nolint(?:$| |:([^/]*))`)
	leadingList     = lazy(`^([^\s,]+(?:\s*,\s*[^\s,]+)*)(.*)$`)
)

// lazy keeps the compiling out of the start of a run that analyses nothing.
func lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// parseDirective returns nil if a comment is not meant for testlint.
func parseDirective(comment *ast.Comment, names config.Names) *directive {
	if m := nolintDirective().FindStringSubmatch(comment.Text); m != nil {
		return parseNolint(comment, m[1])
	}
	m := ourDirective().FindStringSubmatch(strings.Join(strings.Fields(comment.Text), " ")) // also no-break spaces
	if m == nil {
		return nil
	}
	word, err := config.Choose("directive", m[2], []string{string(ignore), string(effects)})
	if err != nil && m[1] != "" {
		return nil // prose, such as "testlint: this is fine"
	}
	d := &directive{comment: comment, verb: verb(word), err: err}
	switch d.verb {
	case ignore:
		var reason string
		d.names, reason, d.err = parseList("rule", m[3], names.RuleNames())
		if d.err == nil && !strings.ContainsFunc(reason, unicode.IsLetter) && !strings.ContainsFunc(reason, unicode.IsDigit) {
			d.err = errors.New("no reason is given")
		}
	case effects:
		d.names, _, d.err = parseList("effect", m[3], names.Effects)
	}
	return d
}

func parseNolint(comment *ast.Comment, list string) *directive {
	linters := strings.Split(strings.ToLower(list), ",")
	for i := range linters {
		linters[i] = strings.TrimSpace(linters[i])
	}
	switch {
	case list == "" || slices.Contains(linters, "all"):
		return &directive{comment: comment, verb: nolint}
	case slices.Contains(linters, "testlint"):
		return &directive{comment: comment, verb: nolint, names: []string{"testlint"}}
	case slices.ContainsFunc(linters, func(l string) bool { return strings.HasPrefix(l, "testlint ") }):
		return &directive{comment: comment, verb: nolint, err: errors.New("a reason after //nolint:testlint must begin with //")}
	}
	return nil
}

// parseList splits "a, b some words" into valid names and the rest.
func parseList(kind, text string, valid []string) (names []string, rest string, err error) {
	m := leadingList().FindStringSubmatch(text)
	if m == nil {
		return nil, "", fmt.Errorf("no %s is named", kind)
	}
	words, rest := strings.Split(m[1], ","), m[2]
	more := strings.Fields(rest)
	if !slices.ContainsFunc(more, func(word string) bool { return !slices.Contains(valid, strings.ToLower(word)) }) {
		words, rest = append(words, more...), "" // a list written without commas
	}
	for _, word := range words {
		name, err := config.Choose(kind, strings.TrimRight(word, ":;"), valid)
		if err != nil {
			return nil, "", err
		}
		names = append(names, name)
	}
	return names, rest, nil
}

// allows reports whether a declared effect covers one that a test has.
func allows(declared, effect string) bool {
	if place, ok := strings.CutPrefix(declared, "fs-write"); ok && allows("fs-read"+place, effect) {
		return true
	}
	return effect == declared || strings.HasPrefix(effect, declared+":")
}
