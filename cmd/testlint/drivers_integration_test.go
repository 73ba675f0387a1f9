//go:build integration

//testlint:effects exec,fs-read,fs-write

package main_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/clitest"
)

// Each driver carries facts in its own way, and caches them in its own way.
func TestDriversAgreeOnAllFixtures(t *testing.T) {
	t.Parallel()
	p := fixtures(t)
	drivers := map[string]string{"go vet": snippet(t, "go-vet.md", "sh", 0), "golangci-lint": golangci(t, p)}

	const test = "drivers/app/app_test.go"
	for _, state := range []string{"cold", "with the dependencies' facts from the cache"} {
		want := commandFindings(t, p)
		deep := slices.DeleteFunc(slices.Clone(want), func(f string) bool { return !strings.HasPrefix(f, test) })
		if len(deep) != 1 || !strings.Contains(deep[0], "TestReal reaches the network") {
			t.Fatalf("want TestReal's effect alone in %s, got %q", test, deep)
		}
		for name, command := range drivers {
			output := shell(t, p, 1, command)
			got := findingLines(output)
			if missing, extra := without(want, got), without(got, want); missing+extra != "" {
				t.Errorf("%s, %s, lacks:\n%s\nand adds:\n%s", name, state, missing, extra)
			}
			if !regexp.MustCompile(`TestReal .*; seam: .*Send; help: \w`).MatchString(output) {
				t.Errorf("%s, %s, names no seam or no remedy for TestReal", name, state)
			}
		}
		p.Write(test, "// Edited.\n\n"+readRepositoryFile(t, "testdata/"+test))
	}
}

func commandFindings(t *testing.T, p *clitest.Project) (lines []string) {
	t.Helper()
	r := p.Run("--format", "json")
	var out struct{ Findings []analyzers.Finding }
	if err := json.Unmarshal([]byte(r.Stdout), &out); err != nil || r.Status != 1 {
		t.Fatalf("status %d, %v\n%s", r.Status, err, r.Stderr)
	}
	for _, f := range out.Findings {
		lines = append(lines, fmt.Sprintf("%s:%d:%d: %s (%s)", f.File, f.Line, f.Column, f.Message, f.Rule))
	}
	return lines
}

var findingLine = regexp.MustCompile(`(?m)^(?:\./)?(\S+\.go:\d+:\d+: .*? \([a-z-]+\))(?:; | \(testlint\)$|$)`)

func findingLines(output string) (lines []string) {
	for _, m := range findingLine.FindAllStringSubmatch(output, -1) {
		lines = append(lines, m[1])
	}
	return lines
}

func without(lines, others []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) }), "\n")
}
