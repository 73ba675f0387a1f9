//go:build linux

//testlint:effects exec,fs-write

package main_test

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"testlint/cmd/testlint/internal/clitest"
)

// BenchmarkScaling lints generated modules of two sizes, ten times apart, with an empty cache.
func BenchmarkScaling(b *testing.B) {
	for _, shape := range []struct {
		name     string
		small    int
		generate func(archive *strings.Builder, n int)
	}{
		{"packages", 200, manyPackages},
		{"tests", 1000, manyTests},
		{"depth", 1000, deepCalls},
	} {
		for _, n := range []int{shape.small, 10 * shape.small} {
			b.Run(fmt.Sprintf("%s=%d", shape.name, n), func(b *testing.B) {
				var archive strings.Builder
				archive.WriteString("-- go.mod --\nmodule example.com/big\n\ngo 1.26\n")
				shape.generate(&archive, n)
				measure(b, clitest.NewProject(b, archive.String()))
			})
		}
	}
}

func measure(b *testing.B, project *clitest.Project) {
	b.Helper()
	var cpu, peak float64
	for b.Loop() {
		cmd := exec.CommandContext(b.Context(), clitest.Binary(b))
		cmd.Dir, cmd.Env = project.Dir, slices.Concat(project.Env, []string{"TESTLINT_CACHE=" + b.TempDir()})
		if out, err := cmd.CombinedOutput(); cmd.ProcessState == nil || cmd.ProcessState.ExitCode() > 1 {
			b.Fatalf("%v: %s", err, out)
		}
		cpu += (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
		peak = max(peak, float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024)
	}
	b.ReportMetric(cpu/float64(b.N), "cpu-s/op")
	b.ReportMetric(peak, "peak-MB")
}

// manyPackages makes a binary tree of packages, each with a test that calls up to the root.
func manyPackages(archive *strings.Builder, n int) {
	fmt.Fprint(archive, "-- p0/p.go --\npackage p0\nimport \"os\"\nfunc Load(name string) error { return os.Remove(name) }\n")
	for i := 1; i < n; i++ {
		fmt.Fprintf(archive, `-- p%[1]d/p.go --
package p%[1]d
import "example.com/big/p%[2]d"
func Load(name string) error { return p%[2]d.Load(name) }
-- p%[1]d/p_test.go --
package p%[1]d_test
import ("testing"; "example.com/big/p%[1]d")
func TestLoad(t *testing.T) { if err := p%[1]d.Load("/etc/shop"); err != nil { t.Error(err) } }
`, i, i/2)
	}
}

// manyTests makes one package in which each test has a function of its own, and every other one checks nothing.
func manyTests(archive *strings.Builder, n int) {
	fmt.Fprint(archive, "-- big.go --\npackage big\nimport \"os\"\n")
	for i := range n {
		fmt.Fprintf(archive, "func Load%d(name string) error { return os.Remove(name) }\n", i)
	}
	fmt.Fprint(archive, "-- big_test.go --\npackage big\nimport \"testing\"\n")
	for i := range n {
		fmt.Fprintf(archive, "func TestLoad%[1]d(t *testing.T) { if err := Load%[1]d(\"/etc/shop\"); err != nil { t.%[2]s(err) } }\n", i, []string{"Error", "Log"}[i%2])
	}
}

// deepCalls makes a test whose effect and whose assertion each lie at the end of a chain of calls.
func deepCalls(archive *strings.Builder, n int) {
	fmt.Fprint(archive, "-- big.go --\npackage big\nimport (\"os\"; \"testing\")\n")
	fmt.Fprint(archive, "func Load0(name string) error { return os.Remove(name) }\n")
	fmt.Fprint(archive, "func Check0(t *testing.T, err error) { if err != nil { t.Error(err) } }\n")
	for i := range n {
		fmt.Fprintf(archive, "func Load%d(name string) error { return Load%d(name) }\n", i+1, i)
		fmt.Fprintf(archive, "func Check%d(t *testing.T, err error) { Check%d(t, err) }\n", i+1, i)
	}
	fmt.Fprintf(archive, `-- big_test.go --
package big_test
import ("testing"; "example.com/big")
func TestLoad(t *testing.T) { big.Check%[1]d(t, big.Load%[1]d("/etc/shop")) }
`, n)
}
