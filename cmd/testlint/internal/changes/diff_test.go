package changes_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"testlint/cmd/testlint/internal/changes"
)

func TestOldLineFindsEachLineThatSurvives(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		// Each line is unique, and some look like a diff's own headers.
		var before, after []string
		for i := range random.IntN(40) {
			line := fmt.Sprintln([]string{"code", "-- a/x", "++ b/x", "@@ -1 +1 @@"}[random.IntN(4)], i)
			fate := random.IntN(10)
			if fate != 0 {
				before = append(before, line)
			}
			if fate != 1 {
				after = append(after, line)
			}
		}
		patch := udiff.Unified("a", "b", strings.Join(before, ""), strings.Join(after, ""))
		diff := changes.Diff{}
		if err := diff.Add("a.go", "a.go", strings.TrimPrefix(patch, "--- a\n+++ b\n")); err != nil {
			t.Fatalf("%v\n%s", err, patch)
		}
		for i, line := range after {
			if got, want := diff["a.go"].OldLine(i+1), slices.Index(before, line)+1; got != want {
				t.Fatalf("line %d was line %d, got %d\n%s", i+1, want, got, patch)
			}
		}
	}
}
