//testlint:effects exec,fs-read,fs-write

package analyzers_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"testlint/analyzers"
	"testlint/analyzers/internal/ruletest"
)

const pagesDir = "../docs/rules"

func index(rules []*analyzers.Rule) string {
	var b strings.Builder
	b.WriteString("# Rules\n\nThe `default` preset holds the rules marked so, and `strict` holds all. `testlint explain RULE` prints a rule's page.\n" +
		"These pages are made from the rules' declarations by `UPDATE=1 go test ./analyzers`.\n")
	for i, r := range rules {
		if i == 0 || r.Family != rules[i-1].Family {
			fmt.Fprintf(&b, "\n## `%s`\n\n| Rule | Preset | Reports |\n|---|---|---|\n", r.Family)
		}
		fmt.Fprintf(&b, "| [%s](%[1]s.md) | %s | %s |\n", r.ID, r.Preset, strings.ReplaceAll(r.Summary, "|", `\|`))
	}
	return b.String()
}

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n") // as git may check it out
}

func TestRulePagesAreCurrent(t *testing.T) {
	want := map[string]string{"README.md": index(analyzers.Rules())}
	for _, r := range analyzers.Rules() {
		want[r.ID+".md"] = r.Page()
	}
	if os.Getenv("UPDATE") != "" {
		writeFiles(t, pagesDir, want)
	}
	entries, err := os.ReadDir(pagesDir)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if page, ok := want[entry.Name()]; !ok {
			t.Errorf("docs/rules/%s belongs to no rule: delete it", entry.Name())
		} else if readFile(t, pagesDir, entry.Name()) != page {
			t.Errorf("docs/rules/%s is out of date: run UPDATE=1 go test ./analyzers", entry.Name())
		}
		delete(want, entry.Name())
	}
	for name := range want {
		t.Errorf("docs/rules/%s is missing: run UPDATE=1 go test ./analyzers", name)
	}
}

// exampleModule writes each example as a package of its own, with the libraries of testdata at hand.
func exampleModule(t *testing.T) string {
	t.Helper()
	fixtures := ruletest.Dir(t)
	files := map[string]string{
		"go.mod": strings.Replace(readFile(t, fixtures, "go.mod"), "module fixtures.test", "module example.com", 1),
		"go.sum": readFile(t, fixtures, "go.sum"),
	}
	for _, r := range analyzers.Rules() {
		for kind, test := range map[string]string{"bad": r.Example.Bad, "good": r.Example.Good} {
			dir := r.ID + "/" + kind + "/shop"
			files[dir+"/shop_test.go"] = strings.ReplaceAll(test, `"example.com/shop"`, `"example.com/`+dir+`"`)
			if r.Example.Code != "" {
				files[dir+"/shop.go"] = r.Example.Code
			}
		}
	}
	dir := t.TempDir()
	writeFiles(t, dir, files)
	return dir
}

func TestExamplesShowTheirRule(t *testing.T) {
	t.Parallel()
	loaded, err := packages.Load(&packages.Config{
		Context: t.Context(), Dir: exampleModule(t), Tests: true, Env: append(os.Environ(), "GOWORK=off"),
		Mode: packages.LoadAllSyntax | packages.NeedModule | packages.NeedForTest,
	}, "./...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("the examples do not compile: %v", err)
	}
	analyzer, err := analyzers.New(analyzers.Settings{Preset: "strict"})
	if err != nil {
		t.Fatal(err)
	}
	loaded = slices.DeleteFunc(loaded, func(p *packages.Package) bool { return p.ForTest == "" })
	graph, err := checker.Analyze([]*analysis.Analyzer{analyzer}, loaded, nil)
	if err != nil {
		t.Fatal(err)
	}
	found := map[string][]string{} // rules, by package
	for _, action := range graph.Roots {
		if action.Err != nil {
			t.Fatal(action.Err)
		}
		for _, f := range action.Result.([]analyzers.Finding) {
			found[f.Package] = append(found[f.Package], f.Rule)
		}
	}
	for _, r := range analyzers.Rules() {
		if got := found["example.com/"+r.ID+"/bad/shop"]; !slices.Contains(got, r.ID) {
			t.Errorf("the bad example of %s gives only %q", r.ID, got)
		}
		if got := found["example.com/"+r.ID+"/good/shop"]; slices.Contains(got, r.ID) {
			t.Errorf("the good example of %s gives %q", r.ID, got)
		}
	}
}
