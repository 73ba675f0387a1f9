package format_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/format"
)

// findingIn writes a source file, and returns a finding on the given text in its last line.
func findingIn(t *testing.T, source, marked string) analyzers.Finding {
	t.Helper()
	file := filepath.Join(t.TempDir(), "a_test.go")
	if err := os.WriteFile(file, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(source, "\n")
	column := strings.Index(lines[len(lines)-1], marked) + 1
	return analyzers.Finding{
		Rule: "effect-net", Severity: analyzers.Warning, Message: "TestAlertIsSent reaches the network", Test: "TestAlertIsSent",
		File: file, Line: len(lines), Column: column, EndLine: len(lines), EndColumn: column + len(marked),
	}
}

// printed shortens the first finding's file to its base name.
func printed(t *testing.T, printer format.Printer, findings ...analyzers.Finding) string {
	t.Helper()
	var out bytes.Buffer
	if err := printer(&out, format.Run{Findings: findings}); err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(out.String(), format.Relative(filepath.Dir(findings[0].File))+"/", "")
}

func TestTextShowsSourceChainHelpAndCause(t *testing.T) {
	f := findingIn(t, strings.Repeat("\n", 30)+`	err := svc.Alert(ctx, "disk full")`, `svc.Alert(ctx, "disk full")`)
	f.Help = "give Service a fake Poster, or point Webhook at an httptest.Server"
	f.Trace = []analyzers.Step{
		{Function: "(*Service).Alert", File: "notify/service.go", Line: 44},
		{Function: "(*Webhook).Post", File: "notify/webhook.go", Line: 19, Seam: true},
		{Function: "(*http.Client).Do"},
	}
	findings := []analyzers.Finding{f}
	for i := range 11 {
		f.Test = fmt.Sprint("Test", i)
		findings = append(findings, f)
	}
	const want = `a_test.go:31:9: TestAlertIsSent reaches the network (effect-net)
   31 |  err := svc.Alert(ctx, "disk full")
      |         ^^^^^^^^^^^^^^^^^^^^^^^^^^^
  via  (*Service).Alert       notify/service.go:44
       (*Webhook).Post        notify/webhook.go:19   <- fake this
       (*http.Client).Do
  help: give Service a fake Poster, or point Webhook at an httptest.Server
  same cause in 11 more tests
`
	if got := printed(t, format.Text, findings...); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestTextFoldsOnlyOneRulesFindingsWithOneCause(t *testing.T) {
	f := findingIn(t, "call()", "call()")
	otherRule, otherCause := f, f
	otherRule.Rule, otherCause.Cause = "effect-exec", "other"
	got := printed(t, format.Text, f, otherRule, otherCause, f)
	if strings.Count(got, "a_test.go:1:1") != 3 || strings.Count(got, "same cause in 1 more place\n") != 1 {
		t.Errorf("got\n%s", got)
	}
}

func TestCaretsStayUnderTheirText(t *testing.T) {
	long := strings.Repeat("x", 120)
	for _, tt := range []struct{ source, line, carets string }{
		{"f(\"日本\", call())", `f("日本", call())`, `          ^^^^^^`},
		{"\ufeffcall()\r", `call()`, `^^^^^^`},
		{"/*\x1b[2J\u202e*/call()", `/*\x1b[2J\u202e*/call()`, `                 ^^^^^^`},
		{"y" + long + "call()" + long, "…" + long + "call()" + long[6:] + "…", strings.Repeat(" ", 121) + "^^^^^^"},
	} {
		_, got, _ := strings.Cut(printed(t, format.Text, findingIn(t, tt.source, "call()")), "\n")
		if want := "    1 | " + tt.line + "\n      | " + tt.carets + "\n"; got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

// Whatever users call their tests, a format keeps its shape and sends no control character.
func TestUsersTextStaysText(t *testing.T) {
	pieces := []string{"\n", "\r", "\x1b", "\u009b", "\u2028", "\xff", "::error::", "%0A", ",", `"`, `\`, "é", "a"}
	random := rand.New(rand.NewPCG(1, 2))
	f := findingIn(t, "call()", "call()")
	for range 200 {
		var text string
		for range 5 {
			text += pieces[random.IntN(len(pieces))]
		}
		f.Message, f.Help, f.Test, f.Trace = text, text, text, []analyzers.Step{{Function: text}}
		for name, lines := range map[string]int{"text": 5, "github": 1} {
			got := printed(t, format.Printers[name], f)
			if strings.Count(got, "\n") != lines || strings.ContainsFunc(got, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) {
				t.Fatalf("%s of %q: got %q", name, text, got)
			}
		}
		for _, name := range []string{"json", "sarif", "rdjson", "gitlab"} {
			if got := printed(t, format.Printers[name], f); !json.Valid([]byte(got)) {
				t.Fatalf("%s of %q: got %q", name, text, got)
			}
		}
	}
}

func TestGitHubEscapesDataAndProperties(t *testing.T) {
	f := findingIn(t, "call()", "call()")
	f.File, f.EndLine, f.Message, f.Help = "a,b:c%_test.go", 2, "100%0A", "mend it"
	const want = "::warning file=a%2Cb%3Ac%25_test.go,line=1,endLine=2,title=testlint (effect-net)::100%250A%0Ahelp: mend it\n"
	if got := printed(t, format.GitHub, f); got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestSARIFCountsCharactersAndPutsEachCallAtItsLine(t *testing.T) {
	f := findingIn(t, `f("é😀", call())`, "call()")
	f.Message = "[a](b) {0}"
	f.Trace = []analyzers.Step{
		{Function: "Alert", File: filepath.Join(filepath.Dir(f.File), "my service.go"), Line: 44},
		{Function: "lib.Post", File: "example.com/lib/post.go", Line: 7},
		{Function: "net.Dial"},
	}
	log, err := sarif.FromString(printed(t, format.SARIF, f))
	if err != nil {
		t.Fatal(err)
	}
	result := log.Runs[0].Results[0]
	if got, want := *result.Message.Text, `\[a\](b) {{0}}`; !strings.HasPrefix(got, want) {
		t.Errorf("the message is %q, want %q first", got, want)
	}
	if r := result.Locations[0].PhysicalLocation.Region; *r.StartColumn != 9 || *r.EndColumn != 15 {
		t.Errorf("the columns are %d to %d, want 9 to 15", *r.StartColumn, *r.EndColumn)
	}
	var got []string
	for _, step := range result.CodeFlows[0].ThreadFlows[0].Locations {
		at := step.Location.PhysicalLocation
		got = append(got, fmt.Sprintf("%s:%d %s", path.Base(*at.ArtifactLocation.URI), *at.Region.StartLine, *step.Location.Message.Text))
	}
	if want := []string{filepath.Base(f.File) + ":1 calls Alert", "my%20service.go:44 calls lib.Post → net.Dial"}; !slices.Equal(got, want) {
		t.Errorf("the flow is %q, want %q", got, want)
	}
}

func TestRDJSONSuggestsOnlyAWholeFix(t *testing.T) {
	f := findingIn(t, "é\r\né call()", "call()")
	edit := analyzers.Edit{Start: 7, End: 11, Text: "fake"}
	f.Fix = &analyzers.Fix{Edits: []analyzers.Edit{edit}}
	const want = `"suggestions":[{"range":{"start":{"line":2,"column":4},"end":{"line":2,"column":8}},"text":"fake"}]`
	if got := strings.Join(strings.Fields(printed(t, format.RDJSON, f)), ""); !strings.Contains(got, want) {
		t.Errorf("no %s in %s", want, got)
	}
	f.Fix.Edits = append(f.Fix.Edits, analyzers.Edit{})
	if got := printed(t, format.RDJSON, f); strings.Contains(got, "suggestions") {
		t.Errorf("part of a fix is suggested in %s", got)
	}
}
