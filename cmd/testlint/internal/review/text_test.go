package review_test

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/changes"
	"testlint/cmd/testlint/internal/forge"
	"testlint/cmd/testlint/internal/review"
)

// bodies returns a comment and a summary on findings that hold text wherever source text can be.
func bodies(t *testing.T, text string, steps int) []string {
	diff := changes.Diff{}
	if err := diff.Add("a.go", "a.go", "@@ -0,0 +1 @@\n+package a"); err != nil {
		t.Fatal(err)
	}
	var findings []analyzers.Finding
	for i := range 4 * steps {
		f := analyzers.Finding{Rule: "rule", Message: text, Help: text, File: "x" + text, Line: 1, Cause: strings.Repeat("c", i/8)}
		for range steps {
			f.Trace = append(f.Trace, analyzers.Step{Function: text, File: "x" + text, Line: 1})
		}
		f.Trace[steps/2].Seam = true
		findings = append(findings, f)
	}
	findings[0].File = "a.go"
	plan := (&review.Review{Request: &forge.Request{Diff: diff}, Change: &changes.Change{}, Findings: findings}).Plan(nil)
	if len(plan.Comments) != 1 || plan.Summary == "" {
		t.Fatalf("want a comment and a summary:\n%s", plan)
	}
	return []string{plan.Comments[0].Text, plan.Summary}
}

func TestSourceTextStaysText(t *testing.T) {
	pieces := []string{
		"@all", "#1", "!2", "GH-3", "/close", "`", "``", "```", "~~~", "<img src=x>", "<!-- testlint summary 0: -->", "-->", "&lt;",
		"[a](b)", "www.example.com", "https://example.com", ":tada:", "$x$", "*", "_", "|", `\`, `"`, ",", ".", "word", " ", " ", "\n", "\r", "\u202e", "\xff",
	}
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	ours := regexp.MustCompile(`\A<!-- testlint \w+ \w+:\w* -->|<code>[^<\n]*</code>|</?(p|strong|ul|li|br)>`)
	plain := regexp.MustCompile(`\A[\pL\d\s.,:;()←…-]*\z`)
	lineStart := regexp.MustCompile(`\A(\n|\*\*|- |  \*\*|(  )?Same cause|<!-- testlint)`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var text strings.Builder
		for range 1 + random.IntN(8) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		for _, body := range bodies(t, text.String(), 3) {
			var page bytes.Buffer
			if err := markdown.Convert([]byte(body), &page); err != nil {
				t.Fatal(err)
			}
			if rest := ours.ReplaceAllString(page.String(), ""); !plain.MatchString(rest) || strings.Contains(rest, "GH-") || strings.Contains(rest, "tada") {
				t.Fatalf("%q gets out of its code span:\n%s", &text, &page)
			}
			for line := range strings.Lines(body) {
				if !lineStart.MatchString(line) {
					t.Fatalf("%q starts a line:\n%s", &text, body)
				}
			}
		}
	}
}

func TestCommentsFitGitHubsLimit(t *testing.T) {
	for _, piece := range []string{"`", "@, ", "界"} {
		for _, body := range bodies(t, strings.Repeat(piece, 2000), 100) {
			if size := utf8.RuneCountInString(body); size > 65_536-8000 {
				t.Errorf("%q: %d characters leave no room for a suggestion", piece, size)
			}
		}
	}
}

func TestNamesAreCodeAndWordsAreNot(t *testing.T) {
	body := bodies(t, `TestSave passes "a b, c" to (*Store).Put: use t.TempDir(), or an SQL fake`, 3)[0]
	if want := "`TestSave` passes `\"a b, c\"` to `(*Store).Put`: use `t.TempDir()`, or an SQL fake"; !strings.Contains(body, want) {
		t.Errorf("want %s in:\n%s", want, body)
	}
}
