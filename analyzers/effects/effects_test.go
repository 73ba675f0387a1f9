//testlint:effects exec

package effects_test

import (
	"slices"
	"testing"

	"testlint/analyzers/effects"
	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/rule"
	"testlint/analyzers/internal/ruletest"
)

func defaults(settings *config.Settings) []*rule.Rule {
	return slices.DeleteFunc(effects.Rules(settings), func(r *rule.Rule) bool { return r.Preset != rule.Default })
}

func TestDefaultRules(t *testing.T) {
	t.Parallel()
	var patterns []string
	for _, dir := range []string{
		"backoff", "built", "conf", "e2e", "envvar", "fix", "flow", "mainstub", "notify", "registry", "service", "setup/...", "specs", "suites", "tool", "values", "wire",
	} {
		patterns = append(patterns, "./effects/"+dir)
	}
	settings := &config.Settings{}
	ruletest.Run(t, settings, defaults(settings), patterns...)
}

func TestStrictRules(t *testing.T) {
	t.Parallel()
	settings := &config.Settings{}
	ruletest.Run(t, settings, effects.Rules(settings), "./effects/strict")
}

func TestSettings(t *testing.T) {
	t.Parallel()
	settings := &config.Settings{Effects: config.Effects{
		Integration: config.Integration{Tags: []string{"db"}, Paths: []string{"**/slow_test.go"}, Names: []string{"^TestLive"}},
		Functions: []config.Override{
			{Name: "fixtures.test/effects/wire.*"},
			{Name: "fixtures.test/effects/values.Wake", Effects: []string{"exec"}},
		},
	}}
	ruletest.Run(t, settings, defaults(settings), "./effects/configured")
}
