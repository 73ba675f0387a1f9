package analyzers_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"testlint/analyzers"
	"testlint/analyzers/internal/config"
)

const fullConfiguration = `# Every key.
preset: strict
enable: [internal-state]
disable: [needless-whitebox]
exclude:
  - {paths: ["legacy/**"], rules: [whitebox]}
assertions:
  functions: ["example.com/shop/check.Must*"]
effects:
  integration: {tags: [db], paths: ["test/**"], names: ["^TestLive"]}
  functions:
    - {name: "example.com/shop/native.Open", effects: [fs-read]}
    - {name: "example.com/shop/log.*", effects: []}
`

func load(t *testing.T, text string) (analyzers.Settings, error) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "c.yml")
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return analyzers.LoadSettings(file)
}

func TestConfigurationReadsTheSameHoweverItIsTyped(t *testing.T) {
	want := analyzers.Settings{
		Preset: "strict", Enable: []string{"internal-state"}, Disable: []string{"needless-whitebox"},
		Exclude:    []config.Exclusion{{Paths: []string{"legacy/**"}, Rules: []string{"whitebox"}}},
		Assertions: config.Assertions{Functions: []string{"example.com/shop/check.Must*"}},
		Effects: config.Effects{
			Integration: config.Integration{Tags: []string{"db"}, Paths: []string{"test/**"}, Names: []string{"^TestLive"}},
			Functions: []config.Override{
				{Name: "example.com/shop/native.Open", Effects: []string{"fs-read"}},
				{Name: "example.com/shop/log.*", Effects: []string{}},
			},
		},
	}
	for name, text := range map[string]string{
		"clean":            fullConfiguration,
		"CRLF and BOM":     "\ufeff" + strings.ReplaceAll(fullConfiguration, "\n", "\r\n"),
		"document markers": "---\n" + fullConfiguration + "---\n",
		"letter case":      strings.NewReplacer("preset: strict", "Preset: STRICT", "fs-read", "FS-Read", "[whitebox]", `[" Whitebox "]`).Replace(fullConfiguration),
		"merge keys":       strings.Replace(fullConfiguration, "preset: strict", "<<: [{<<: {preset: strict}, enable: [mocks]}, {preset: default}]", 1),
		"merged alias":     strings.NewReplacer(`- {name: "example.com/shop/n`, `- &a {name: "example.com/shop/n`, "effects: []}", "<<: *a, effects: []}").Replace(fullConfiguration),
		"dot slash":        strings.ReplaceAll(fullConfiguration, "legacy/**", "./legacy/**/"),
	} {
		if got, err := load(t, text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v\nwant %+v", name, got, err, want)
		}
	}
}

func TestEmptyConfigurationIsTheDefault(t *testing.T) {
	for _, text := range []string{"", "\n\n", "\ufeff", "# nothing\n", "---\n", "{}", "enable:\neffects:\n"} {
		if got, err := load(t, text); err != nil || !reflect.DeepEqual(got, analyzers.Settings{}) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestConfigurationFaultsNameTheLineAndTheCause(t *testing.T) {
	manyAliases := fmt.Sprintf("exclude: [&a {paths: [%s]}, %s]", strings.Repeat("x,", 20_000), strings.Repeat("*a,", 20_000))
	for _, tt := range []struct{ text, want string }{
		{"\ndisabel: []", `c.yml:2: unknown key "disabel"; did you mean "disable"?`},
		{"effects:\n  integration:\n    tag: [db]", `c.yml:3: unknown key "tag"; did you mean "tags"?`},
		{"disable:\n  - whitebox\n  - needles-whitebox", `c.yml:3: unknown rule "needles-whitebox"; did you mean "needless-whitebox"?`},
		{"exclude:\n  - paths: [a]\n    rules: [whitbox]", `c.yml:3: unknown rule "whitbox"; did you mean "whitebox"?`},
		{"effects:\n  functions:\n    - {name: a.B, effects: [exce]}", `c.yml:3: unknown effect "exce"; did you mean "exec"?`},
		{"preset: all", `c.yml:1: unknown preset "all"; use one of default, strict`},
		{"enable: [whitebox]\ndisable: [whitebox]", `c.yml:2: "whitebox" is both enabled and disabled`},
		{"enable: []\nenable: []", `c.yml:2: the key "enable" is given twice`},
		{"disable: whitebox", "c.yml:1: disable must be a list"},
		{"preset: [strict]", "c.yml:1: preset must be a single value"},
		{"- whitebox", "c.yml:1: the configuration must be a mapping"},
		{"exclude: [legacy]", "c.yml:1: exclude[0] must be a mapping with keys among paths, rules"},
		{"exclude:\n  - rules: [whitebox]", `c.yml:2: exclude[0] needs the key "paths"`},
		{"exclude:\n  - paths: []", "c.yml:2: an exclusion needs paths"},
		{"effects: {functions: [{name: a.B}]}", `needs the key "effects"`},
		{"exclude: [{paths: ['a[']}]", "not a valid glob"},
		{"exclude: [{paths: ['']}]", "the path is empty"},
		{`exclude: [{paths: ['a\b']}]`, "forward slashes"},
		{"exclude: [{paths: [../a]}]", "from the root of the module"},
		{"exclude: [{paths: ['!a']}]", "cannot be negated"},
		{"exclude: [{paths: [**/a]}]", "put a pattern that starts with * in quotes"},
		{"assertions: {functions: [MustEqual]}", "must be an import path and a function"},
		{"effects: {integration: {names: ['(']}}", "c.yml:1: error parsing regexp"},
		{"effects: {integration: {tags: ['a,b']}}", "must be one build tag"},
		{"enable: []\n\tdisable: []", "not valid YAML: line 2"},
		{"enable: []\n---\ndisable: []", "line 2: a second YAML document"},
		{strings.Repeat("#\n", 1<<19+1), "at most 1 MB"},
		{manyAliases, "aliases expand the configuration to over 1 MB"},
		{"&a {<<: *a}", "c.yml:1: a mapping merges itself"},
		{"<<: strict", "c.yml:1: << takes a mapping"},
		{"<<:\n  disabel: []", `c.yml:2: unknown key "disabel"`},
		{fmt.Sprintf("<<: [&a {<<: [%s]}, %s]", strings.Repeat("{},", 20_000), strings.Repeat("*a,", 20_000)), "over 1 MB"},
		{"exclude: &a [*a]", "must be a mapping"},
		{strings.Repeat("[", 100_000), "max depth"},
	} {
		if _, err := load(t, tt.text); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%.60q: got %v, want %s", tt.text, err, tt.want)
		}
	}
}

func TestConstructorsRefuseInvalidSettings(t *testing.T) {
	settings := analyzers.Settings{Exclude: []config.Exclusion{{Paths: []string{"a"}, Rules: []string{"whitbox"}}}}
	const want = `exclude[0].rules[0]: unknown rule "whitbox"; did you mean "whitebox"?`
	_, fromNew := analyzers.New(settings)
	_, fromPlugin := analyzers.NewLeavingNolint(settings)
	_, fromEffects := analyzers.Effects(settings)
	for i, err := range []error{fromNew, fromPlugin, fromEffects} {
		if err == nil || err.Error() != want {
			t.Errorf("constructor %d: got %v, want %s", i, err, want)
		}
	}
}

func TestFlagsOutrankTheFileAndARuleItsFamily(t *testing.T) {
	type s = analyzers.Settings
	family, strict, other := []string{"whitebox"}, []string{"internal-state"}, []string{"needless-whitebox"}
	rules := analyzers.Rules()
	rule := rules[slices.IndexFunc(rules, func(r *analyzers.Rule) bool { return r.ID == strict[0] })]
	for _, tt := range []struct {
		file, flags s
		want        bool
	}{
		{s{}, s{}, false},
		{s{Preset: "strict"}, s{}, true},
		{s{Preset: "strict"}, s{Preset: "default"}, false},
		{s{Enable: family}, s{Disable: other}, true},
		{s{Enable: family}, s{Disable: strict}, false},
		{s{Disable: family}, s{Enable: strict}, true},
		{s{Disable: strict}, s{Enable: strict}, true},
		{s{Disable: strict}, s{Enable: family}, true},
		{s{Enable: strict}, s{Disable: family}, false},
		{s{}, s{Enable: strict, Disable: family}, true},
	} {
		settings, err := analyzers.Overlay(tt.file, tt.flags)
		if got := analyzers.Selects(settings, rule); err != nil || got != tt.want {
			t.Errorf("file %+v, flags %+v: got %v, %v, want %v", tt.file, tt.flags, got, err, tt.want)
		}
	}
}
