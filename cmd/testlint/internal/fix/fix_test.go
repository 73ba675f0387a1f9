package fix_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/fix"
)

// replace returns an edit of the first occurrence of some text.
func replace(src, old, text string) analyzers.Edit {
	start := strings.Index(src, old)
	return analyzers.Edit{Start: start, End: start + len(old), Text: text}
}

func before(src, old, text string) analyzers.Edit {
	start := strings.Index(src, old)
	return analyzers.Edit{Start: start, End: start, Text: text}
}

// plan applies some fixes, each a list of edits, to one file.
func plan(t *testing.T, file, src string, fixes ...[]analyzers.Edit) *fix.Package {
	t.Helper()
	var findings []analyzers.Finding
	for _, edits := range fixes {
		findings = append(findings, analyzers.Finding{File: file, Fix: &analyzers.Fix{Edits: edits}})
	}
	packages := fix.Plan(findings, fix.Sources{file: []byte(src)})
	if len(packages) != 1 {
		t.Fatalf("planned %d packages, want 1", len(packages))
	}
	return packages[0]
}

func TestSeveralFixesInOneFile(t *testing.T) {
	const src = "package p\n\nvar _ = f(A, B)\n"
	for name, c := range map[string]struct {
		fixes    [][]analyzers.Edit
		want     string
		deferred int
	}{
		"apart":                    {[][]analyzers.Edit{{replace(src, "B", "Y")}, {replace(src, "A", "X")}}, "f(X, Y)", 0},
		"adjacent":                 {[][]analyzers.Edit{{replace(src, "A, ", "")}, {replace(src, "B", "Y")}}, "f(Y)", 0},
		"a shared edit":            {[][]analyzers.Edit{{before(src, "A", "p.")}, {before(src, "A", "p."), replace(src, "B", "Y")}}, "f(p.A, Y)", 0},
		"an overlap defers it all": {[][]analyzers.Edit{{replace(src, "A, B", "X")}, {replace(src, "f", "g"), replace(src, "B", "Y")}}, "f(X)", 1},
		"insertion, then its text": {[][]analyzers.Edit{{before(src, "A", "p.")}, {replace(src, "A", "q.X")}}, "f(p.A, B)", 1},
		"insertions at one place":  {[][]analyzers.Edit{{before(src, "A", "p.")}, {before(src, "A", "q.")}}, "f(p.A, B)", 1},
	} {
		t.Run(name, func(t *testing.T) {
			p := plan(t, "p_test.go", src, c.fixes...)
			if got := string(p.Changes[0].New); got != "package p\n\nvar _ = "+c.want+"\n" || p.Deferred != c.deferred {
				t.Errorf("got %q with %d deferred, want %s with %d", got, p.Deferred, c.want, c.deferred)
			}
		})
	}
}

// Each fix replaces a run of list elements. However they overlap, the
// result is that of the earliest fixes that touch no element twice.
func TestRandomFixesApplyWholeOrNotAtAll(t *testing.T) {
	const head, size = "package p\n\nvar _ = f(", 12
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		elements := strings.SplitAfter(strings.Repeat("x, ", size), " ")[:size]
		src := head + strings.Join(elements, "") + "0)\n"
		var fixes [][]analyzers.Edit
		deferred := 0
		for id := range 5 {
			from := random.IntN(size)
			to := min(from+1+random.IntN(3), size)
			text := fmt.Sprintf("y%d, ", id)
			fixes = append(fixes, []analyzers.Edit{{Start: len(head) + 3*from, End: len(head) + 3*to, Text: text}})
			if strings.Join(elements[from:to], "") != strings.Repeat("x, ", to-from) {
				deferred++
				continue
			}
			clear(elements[from:to])
			elements[from] = text
		}
		p := plan(t, "p_test.go", src, fixes...)
		if got, want := string(p.Changes[0].New), head+strings.Join(elements, "")+"0)\n"; got != want || p.Deferred != deferred {
			t.Fatalf("fixes %v gave %q with %d deferred, want %q with %d", fixes, got, p.Deferred, want, deferred)
		}
	}
}

func TestImportGoesWithItsLastUse(t *testing.T) {
	const src = "package p\n\nimport (\n\t\"os\"\n\t\"testing\" // stays\n)\n\nfunc f(t *testing.T) {\n\tos.Setenv(\"A\", \"\")\n\tos.Chdir(\"/\") // too\n}\n"
	setenv, chdir := []analyzers.Edit{replace(src, "os.Setenv", "t.Setenv")}, []analyzers.Edit{replace(src, "os.Chdir", "t.Chdir")}
	if got := string(plan(t, "p_test.go", src, setenv).Changes[0].New); !strings.Contains(got, `"os"`) {
		t.Errorf("an import that is still used is gone:\n%s", got)
	}
	want := strings.NewReplacer("\t\"os\"\n", "", "os.", "t.").Replace(src)
	if got := string(plan(t, "p_test.go", src, setenv, chdir).Changes[0].New); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestKeepsLineEndingsAndByteOrderMark(t *testing.T) {
	const src = "\uFEFF// A comment.\r\npackage p\r\n\r\n/* Two\r\nlines. */\r\n\r\nvar a = `x\r\ny`\r\n"
	got := string(plan(t, "p_test.go", src, []analyzers.Edit{before(src, "\r\n\r\n", "_test\n\nvar  b int")}).Changes[0].New)
	if want := strings.Replace(src, "package p", "package p_test\r\n\r\nvar b int", 1); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

const source = "package p\n\nvar a = 1\n"

// module returns a test file on disk.
func module(t *testing.T) (file string) {
	t.Helper()
	dir := t.TempDir()
	for name, content := range map[string]string{"go.mod": "module example.com/p\n", "p_test.go": source} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o750); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, "p_test.go")
}

func expectOnDisk(t *testing.T, file, want string) {
	t.Helper()
	if got, err := os.ReadFile(file); string(got) != want {
		t.Errorf("the file holds %q (%v), want %q", got, err, want)
	}
	if entries, err := os.ReadDir(filepath.Dir(file)); len(entries) != 2 {
		t.Errorf("the directory holds %v (%v), want go.mod and the file", entries, err)
	}
}

func TestWriteKeepsTheMode(t *testing.T) {
	file := module(t)
	if err := plan(t, file, source, []analyzers.Edit{replace(source, "1", "2")}).Write(); err != nil {
		t.Fatal(err)
	}
	expectOnDisk(t, file, "package p\n\nvar a = 2\n")
	if info, err := os.Stat(file); err != nil || runtime.GOOS != "windows" && info.Mode()&0o700 != 0o700 {
		t.Errorf("the file is no longer executable: %v, %v", info, err)
	}
}

func TestWriteSparesAFileThatHasChanged(t *testing.T) {
	file := module(t)
	stale := source + "// as it was read\n"
	if err := plan(t, file, stale, []analyzers.Edit{replace(stale, "1", "2")}).Write(); err == nil || !strings.Contains(err.Error(), "changed") {
		t.Errorf("Write() = %v, want an error about the change", err)
	}
	expectOnDisk(t, file, source)
}

//testlint:effects exec,fs-read,fs-write
func TestCompileSeesTheChangesAndWritesNothing(t *testing.T) {
	good, bad := module(t), module(t)
	packages := []*fix.Package{
		plan(t, good, source, []analyzers.Edit{replace(source, "1", "2")}),
		plan(t, bad, source, []analyzers.Edit{replace(source, "1", "missing")}),
	}
	if err := fix.Compile(t.Context(), packages, nil); err != nil {
		t.Fatal(err)
	}
	if packages[0].Err != nil || packages[1].Err == nil || !strings.Contains(packages[1].Err.Error(), "p_test.go:3:9: undefined: missing") {
		t.Errorf("errors are %v and %v, want none and the compiler's", packages[0].Err, packages[1].Err)
	}
	expectOnDisk(t, bad, source)
}
