//testlint:effects exec,fs-read,fs-write

package main_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"testlint/cmd/testlint/internal/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m) }

// TestScripts runs testdata/TOPIC/NAME.txtar as TestScripts/TOPIC/NAME.
func TestScripts(t *testing.T) {
	t.Parallel()
	scripts, err := filepath.Glob("testdata/*/*.txtar")
	if err != nil || len(scripts) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	var topics []string
	for _, script := range scripts {
		topics = append(topics, filepath.Dir(script))
	}
	for _, topic := range slices.Compact(topics) {
		t.Run(filepath.Base(topic), func(t *testing.T) {
			t.Parallel()
			clitest.Scripts(t, topic)
		})
	}
}

// fixtures returns a copy of the module that holds the rules' fixtures, with its dependencies downloaded.
func fixtures(t *testing.T) *clitest.Project {
	t.Helper()
	p := clitest.NewProject(t, "")
	if err := os.CopyFS(p.Dir, os.DirFS("../../testdata")); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.CommandContext(t.Context(), "go", "-C", p.Dir, "mod", "download").CombinedOutput(); err != nil {
		t.Fatalf("go mod download: %v\n%s", err, out)
	}
	return p
}
