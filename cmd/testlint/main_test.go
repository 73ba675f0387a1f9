//testlint:effects exec,fs-write

package main_test

import (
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
