//testlint:effects exec,fs-read,fs-write

package whitebox_test

import (
	"slices"
	"testing"

	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/rule"
	"testlint/analyzers/internal/ruletest"
	"testlint/analyzers/whitebox"
)

func TestRules(t *testing.T) {
	t.Parallel()
	for id, packages := range map[string][]string{
		"needless-whitebox":      {"./whitebox/moves", "./whitebox/copy", "./whitebox/odd", "./whitebox/stays", "./whitebox/command"},
		"needless-whitebox-test": {"./whitebox/single"},
		"internal-state":         {"./whitebox/state"},
	} {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			rules := slices.DeleteFunc(whitebox.Rules(), func(r *rule.Rule) bool { return r.ID != id })
			ruletest.Run(t, &config.Settings{}, rules, packages...)
		})
	}
}
