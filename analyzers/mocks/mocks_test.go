//testlint:effects exec,fs-read,fs-write

package mocks_test

import (
	"slices"
	"testing"

	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/rule"
	"testlint/analyzers/internal/ruletest"
	"testlint/analyzers/mocks"
)

func TestDefaultRules(t *testing.T) {
	t.Parallel()
	rules := slices.DeleteFunc(mocks.Rules(), func(r *rule.Rule) bool { return r.Preset != rule.Default })
	causes := map[string][]string{} // by test
	for _, result := range ruletest.Run(t, &config.Settings{}, rules, "./mocks/shop", "./mocks/orders") {
		for _, f := range result.Result.([]rule.Finding) {
			if !slices.Contains(causes[f.Test], f.Cause) {
				causes[f.Test] = append(causes[f.Test], f.Cause)
			}
		}
	}
	for test, want := range map[string]int{
		"TestRootContextInEveryLibrary": 1, // one pattern
		"TestRowsOfOneMock":             1,
		"TestSubtestsWithAMockEach":     2,
	} {
		if len(causes[test]) != want {
			t.Errorf("%s has the causes %q, want %d", test, causes[test], want)
		}
	}
}

func TestStrictRules(t *testing.T) {
	t.Parallel()
	ruletest.Run(t, &config.Settings{}, mocks.Rules(), "./mocks/strict")
}
