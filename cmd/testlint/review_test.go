//testlint:effects exec,fs-read,fs-write

package main_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"testlint/cmd/testlint/internal/forge/forgetest"
)

func TestReviewFollowsARequestFromPushToPush(t *testing.T) {
	t.Parallel()
	onEachForge(t, followRequest)
}

// followRequest uses every call that the bot makes.
func followRequest(t *testing.T, j *job) {
	j.Write("README", "clean")
	j.push()
	j.reviewAgain(0)

	j.Write("a_test.go", emptyTests("Mended", "Dismissed", "Discussed"))
	j.Write("b_test.go", emptyTests("Stays"))
	j.Write("large_test.go", emptyTests("Hidden"))
	j.push()
	j.forge.Files[3].Patch = ""
	wantText(t, j.reviewAgain(1, "--dry-run").Stdout, "=== comment on a_test.go:5", "=== summary")
	j.review(1)
	mended, dismissed, discussed, summary := j.note("TestMended"), j.note("TestDismissed"), j.note("TestDiscussed"), j.note("TestHidden")
	if dismissed.Path != "a_test.go" || dismissed.Line != 7 || summary.Path != "" || len(j.forge.Notes) != 5 {
		t.Fatalf("%d notes, among them %+v and %+v", len(j.forge.Notes), dismissed, summary)
	}
	wantText(t, mended.Body, "**Help:**", "//testlint:ignore no-assertion")
	dismissed.Resolved, discussed.Replies = true, 1
	j.reviewAgain(1)

	// A person's copy of a comment, marker and all, is not the bot's.
	copied := &forgetest.Note{Author: forgetest.Person, Body: mended.Body, Path: "a_test.go", Line: 5}
	j.forge.Notes = append(j.forge.Notes, copied)
	j.Write("a_test.go", emptyTests("New"))
	j.Write("b_test.go", "// The test moves down.\n\n"+emptyTests("Stays"))
	git(t, j.Project, "rm", "-q", "large_test.go")
	j.push()
	j.review(1)
	j.note("TestNew")
	wantText(t, summary.Body, "nothing is left")
	if got, want := j.notes("**Mended**"), []*forgetest.Note{mended, discussed}; !slices.Equal(got, want) {
		t.Errorf("%d notes are marked as mended, want the plain and the discussed one", len(got))
	}
	if !mended.Resolved || discussed.Resolved || copied.Resolved || j.note("TestStays").Resolved {
		t.Errorf("resolved: mended %t, discussed %t, copied %t, want the first alone", mended.Resolved, discussed.Resolved, copied.Resolved)
	}
	mended.Resolved = false // by a person
	j.reviewAgain(1)

	// What comes back is raised anew, unless a person dismissed it.
	j.Write("a_test.go", emptyTests("New", "Mended", "Dismissed"))
	j.push()
	before := len(j.forge.Notes)
	j.review(1)
	if added := j.forge.Notes[before:]; len(added) != 1 || !strings.Contains(added[0].Body, "TestMended") {
		t.Errorf("%d new notes, want one on TestMended", len(added))
	}
}

func TestReviewPostsTwentyCommentsAndOneSummary(t *testing.T) {
	t.Parallel()
	onEachForge(t, func(t *testing.T, j *job) {
		var tests strings.Builder // Each sleep is a cause of its own.
		for i := range 600 {
			fmt.Fprintf(&tests, "\nfunc TestN%03d(t *testing.T) { time.Sleep(time.Second); t.Fail() }\n", i)
		}
		j.Write("a_test.go", "package shop_test\n\nimport (\n\t\"testing\"\n\t\"time\"\n)\n"+tests.String())
		j.push()
		j.review(1)
		summary := j.note("TestN020")
		if len(j.forge.Notes) != 21 || summary.Path != "" {
			t.Fatalf("%d notes, and the 21st finding in %q", len(j.forge.Notes), summary.Path)
		}
		wantText(t, summary.Body, "more, which")
		j.forge.Notes[0].Resolved = true
		j.reviewAgain(1)
	})
}

func TestReviewCommentsOnAnUnchangedLineOfARenamedFile(t *testing.T) {
	t.Parallel()
	onEachForge(t, func(t *testing.T, j *job) {
		const head = "package shop_test\n\nimport (\n\t\"testing\"\n\n\t\"example.com/shop\"\n)\n\n"
		j.Write("shop.go", "package shop\n\nfunc Total(n int) int { return n }\n")
		j.Write("total_test.go", head+"func TestTotal(t *testing.T) {\n\tif shop.Total(1) != 1 { t.Fail() }\n}\n")
		j.forge.Base = commitAll(t, j.Project)
		git(t, j.Project, "mv", "total_test.go", "sum_test.go")
		j.Write("sum_test.go", head+"// Moved.\nfunc TestTotal(t *testing.T) {\n\tshop.Total(1)\n}\n")
		j.push()
		j.review(1)
		if n := j.note("TestTotal"); n.Path != "sum_test.go" || n.Line != 10 {
			t.Errorf("comment on %s:%d", n.Path, n.Line)
		}
	})
}

const insideTest = "package shop\n\nimport \"testing\"\n\nfunc TestTotal(t *testing.T) {\n\t%s\n\tif Total() != 1 {\n\t\tt.Fail()\n\t}\n}\n"

func TestReviewSuggestsWhatFixWouldDo(t *testing.T) {
	t.Parallel()
	onEachForge(t, suggestFix)
}

func suggestFix(t *testing.T, j *job) {
	source := fmt.Sprintf(insideTest, "// One.")
	j.Write("total_test.go", source)
	j.push()
	j.review(0)
	n := j.note("```suggestion")
	_, block, _ := strings.Cut(n.Body, "```suggestion")
	_, block, _ = strings.Cut(strings.TrimSuffix(block, "```"), "\n")
	applied := strings.Join(slices.Replace(slices.Collect(strings.Lines(source)), n.Line-1, n.LastLine, block), "")

	j.Run("--fix")
	if fixed, err := os.ReadFile(filepath.Join(j.Dir, "total_test.go")); err != nil || string(fixed) != applied || applied == source {
		t.Errorf("the suggestion gives\n%s\n--fix gives (%v)\n%s", applied, err, fixed)
	}
}

func TestReviewSuggestsNoCodeThatCouldLeaveItsBlock(t *testing.T) {
	t.Parallel()
	for name, comment := range map[string]string{"fence": "// ``` @all", "quick action": "/*\n/close\n\t*/", "escape": "// \x1b[2J"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			j := newJob(t, forgetest.GitLab)
			j.Write("total_test.go", fmt.Sprintf(insideTest, comment))
			j.push()
			j.review(0)
			if body := j.note("testlint --fix").Body; strings.Contains(body, "```") {
				t.Errorf("suggested:\n%s", body)
			}
		})
	}
}

func TestReviewResolvesOnlyWhatItLookedAt(t *testing.T) {
	t.Parallel()
	j := newJob(t, forgetest.GitHub)
	j.Write("a/a_test.go", emptyTests("A"))
	j.Write("b/b.go", "package b\n")
	j.push()
	j.review(1)
	j.reviewAgain(0, "./b")

	j.Write("a/a_test.go", emptyTests("A")+"var _ int = \"broken\"\n")
	j.push()
	wantText(t, j.reviewAgain(2).Stderr, "a_test.go")
}

func TestReviewMarksWhatItMayNotResolve(t *testing.T) {
	t.Parallel()
	onEachForge(t, func(t *testing.T, j *job) {
		j.forge.NoResolve = true
		j.Write("a_test.go", emptyTests("A"))
		j.push()
		j.review(1)
		j.Write("a_test.go", "package shop_test\n")
		j.push()
		wantText(t, j.review(0).Stderr, "stay open")
		wantText(t, j.note("TestA").Body, "**Mended**")
		j.reviewAgain(0)
	})
}
