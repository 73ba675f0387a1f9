//testlint:effects exec,fs-read,fs-write,sleep

package main_test

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"testlint/cmd/testlint/internal/clitest"
)

// The finding needs the summary of another package, so every kind of entry has a part in it.
const cachedProject = `
-- go.mod --
module example.com/shop

go 1.26
-- help/help.go --
package help

import "testing"

func Log(t *testing.T) { t.Log("hello") }

func Twice(n int) int { return 2 * n }
-- shop_test.go --
package shop_test

import (
	"testing"

	"example.com/shop/help"
)

func TestLogs(t *testing.T) { help.Twice(1); help.Log(t) }
`

// A cacheTrial is a project with a cache directory that is still empty.
type cacheTrial struct {
	*clitest.Project
	cache string
}

func newCacheTrial(t *testing.T) cacheTrial {
	t.Helper()
	trial := cacheTrial{clitest.NewProject(t, cachedProject), t.TempDir()}
	trial.Env = append(trial.Env, "TESTLINT_CACHE="+trial.cache)
	return trial
}

func wantTheFinding(t *testing.T, got clitest.Result) {
	t.Helper()
	if got.Status != 1 || !strings.HasPrefix(got.Stdout, "shop_test.go:9:") || !strings.Contains(got.Stdout, "no-assertion") {
		t.Errorf("got %+v, want the finding about TestLogs", got)
	}
}

// each applies a function to the files of the cache, and returns their number.
func (c cacheTrial) each(t *testing.T, apply func(path string) error) (files int) {
	t.Helper()
	err := filepath.WalkDir(c.cache, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		files++
		return apply(path)
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestCorruptCache(t *testing.T) {
	t.Parallel()
	trial := newCacheTrial(t)
	wantTheFinding(t, trial.Run())
	random := rand.New(rand.NewPCG(1, 0))
	for _, damage := range []func(data []byte) []byte{
		func(data []byte) []byte { return data[:len(data)/2] },
		func(data []byte) []byte { data[random.IntN(len(data))] ^= 1; return data },
		func(data []byte) []byte { return append(data, data...) },
	} {
		for _, oneIn := range []int{1, 3} {
			trial.each(t, func(path string) error {
				data, err := os.ReadFile(path)
				if err != nil || len(data) == 0 || random.IntN(oneIn) > 0 {
					return err
				}
				return os.WriteFile(path, damage(data), 0o666)
			})
			wantTheFinding(t, trial.Run())
		}
	}
}

func TestCacheThatCannotBeWritten(t *testing.T) {
	t.Parallel()
	trial := newCacheTrial(t)
	t.Run("full", func(t *testing.T) {
		if _, err := exec.LookPath("sh"); err != nil {
			t.Skip(err)
		}
		wantTheFinding(t, trial.Exec("sh", "-c", "ulimit -f 1; exec testlint"))
		wantTheFinding(t, trial.Run())
	})
	t.Run("read-only", func(t *testing.T) {
		// Permissions do not bind root, but no one can write to a file that is a directory.
		trial.each(t, func(path string) error {
			if err := os.Remove(path); err != nil {
				return err
			}
			return os.Mkdir(path, 0o555)
		})
		wantTheFinding(t, trial.Run())
	})
	t.Run("no directory", func(t *testing.T) {
		trial.Env = append(trial.Env, "TESTLINT_CACHE="+filepath.Join(trial.Dir, "go.mod"))
		wantTheFinding(t, trial.Run())
	})
}

func TestRunsAtOnceAndKilled(t *testing.T) {
	t.Parallel()
	trial := newCacheTrial(t)
	killed := exec.CommandContext(t.Context(), clitest.Binary(t))
	killed.Dir, killed.Env = trial.Dir, trial.Env
	if err := killed.Start(); err != nil {
		t.Fatal(err)
	}
	written := func() int { return trial.each(t, func(string) error { return nil }) }
	for deadline := time.Now().Add(time.Minute); written() < 4 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	_ = killed.Process.Kill()
	_ = killed.Wait()

	var runs sync.WaitGroup
	for range 3 {
		runs.Go(func() { wantTheFinding(t, trial.Run()) })
	}
	runs.Wait()
	wantTheFinding(t, trial.Run())
}

func TestCacheTrimsItself(t *testing.T) {
	t.Parallel()
	trial := newCacheTrial(t)
	wantTheFinding(t, trial.Run())
	lastWeek := time.Now().AddDate(0, 0, -7)
	before := trial.each(t, func(path string) error { return os.Chtimes(path, lastWeek, lastWeek) })
	if err := os.Remove(filepath.Join(trial.cache, "testlint-entries", "trim.txt")); err != nil {
		t.Fatal(err)
	}
	// This run needs the result, but none of the outlines that went into it.
	wantTheFinding(t, trial.Run())
	if after := trial.each(t, func(string) error { return nil }); after >= before || after < 2 {
		t.Errorf("%d files are left of %d, want only those in use", after, before)
	}
}

func TestAnotherBuildReusesNothing(t *testing.T) {
	t.Parallel()
	trial := newCacheTrial(t)
	entries := func() (n int) {
		trial.each(t, func(path string) error {
			if strings.HasSuffix(path, "-a") {
				n++
			}
			return nil
		})
		return n
	}
	wantTheFinding(t, trial.Run())
	first := entries()
	other := filepath.Join(t.TempDir(), filepath.Base(clitest.Binary(t)))
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w -buildid=other", "-o", other, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	wantTheFinding(t, trial.Exec(other))
	if added := entries() - first; added < first {
		t.Errorf("the other build added %d entries to the first one's %d", added, first)
	}
}
