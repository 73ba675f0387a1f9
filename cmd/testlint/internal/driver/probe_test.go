package driver_test

import (
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"testlint/cmd/testlint/internal/driver"
)

// A probe is an analyzer whose result changes with all that a rule may depend on: types,
// constants, neighbouring files, its setting, and the summaries of the packages that calls lead to.
type probe struct {
	setting  string
	panicsIn string // a package path

	mu                   sync.Mutex
	summarised, analysed []string
}

type summary struct {
	Literals []string
	Callees  []string // package paths
}

func (*summary) AFact() {}

func (p *probe) analyzer() *analysis.Analyzer {
	summariser := &analysis.Analyzer{
		Name: "summariser", Doc: "summarise", FactTypes: []analysis.Fact{new(summary)},
		ResultType: reflect.TypeFor[*analysis.Pass](),
		Run: func(pass *analysis.Pass) (any, error) {
			if pass.Pkg.Path() == p.panicsIn {
				panic("boom")
			}
			p.note(&p.summarised, pass)
			pass.ExportPackageFact(summarise(pass))
			return pass, nil
		},
	}
	return &analysis.Analyzer{
		Name: "probe", Doc: "describe", Requires: []*analysis.Analyzer{summariser}, ResultType: reflect.TypeFor[[]string](),
		Run: func(pass *analysis.Pass) (any, error) {
			p.note(&p.analysed, pass)
			lines, err := describe(pass)
			return slices.Concat([]string{p.setting}, lines, follow(pass.ResultOf[summariser].(*analysis.Pass))), err
		},
	}
}

func (p *probe) note(list *[]string, pass *analysis.Pass) {
	p.mu.Lock()
	defer p.mu.Unlock()
	*list = append(*list, pass.Pkg.Path())
	slices.Sort(*list)
}

func summarise(pass *analysis.Pass) *summary {
	s := &summary{}
	for _, file := range pass.Files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.BasicLit:
				s.Literals = append(s.Literals, node.Value)
			case *ast.Ident:
				if fn, ok := pass.TypesInfo.Uses[node].(*types.Func); ok && fn.Pkg() != pass.Pkg {
					s.Callees = append(s.Callees, fn.Pkg().Path())
				}
			}
		}
	}
	return s
}

func describe(pass *analysis.Pass) ([]string, error) {
	var lines []string
	for _, file := range pass.Files {
		for node := range ast.Preorder(file) {
			if e, ok := node.(ast.Expr); ok && pass.TypesInfo.Types[e].Type != nil {
				tv := pass.TypesInfo.Types[e]
				lines = append(lines, fmt.Sprint(pass.Fset.Position(e.Pos()), tv.Type.Underlying(), tv.Value))
			}
		}
	}
	neighbours, err := filepath.Glob(filepath.Join(filepath.Dir(pass.Fset.File(pass.Files[0].Pos()).Name()), "*_test.go"))
	for _, name := range neighbours {
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		lines = append(lines, string(content))
	}
	return append(lines, pass.Module.GoVersion), err
}

func follow(pass *analysis.Pass) []string {
	var lines []string
	paths := []string{pass.Pkg.Path()}
	for i := 0; i < len(paths); i++ {
		var s summary
		pass.ImportPackageFact(types.NewPackage(paths[i], ""), &s)
		lines = append(lines, paths[i]+" says "+strings.Join(s.Literals, " "))
		for _, path := range s.Callees {
			if !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return lines
}

// run applies the probe in the working directory.
func (p *probe) run(t *testing.T, tags ...string) *driver.Outcome[[]string] {
	t.Helper()
	outcome, err := driver.Run[[]string](t.Context(), p.analyzer(), driver.Options{Patterns: []string{"./..."}, Tags: tags, Key: p.setting})
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

// enter makes a module from a txtar archive, and works in it with an empty cache.
func enter(t *testing.T, archive string) {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("TESTLINT_CACHE", t.TempDir())
	t.Setenv("GOFLAGS", "")
	t.Setenv("GOWORK", "off")
	for _, file := range txtar.Parse([]byte(archive)).Files {
		write(t, file.Name, string(file.Data))
	}
}

// write saves a file, or removes it if there is no content. No timestamp gives the change away.
func write(t *testing.T, name, content string) {
	t.Helper()
	err := os.MkdirAll(filepath.Dir(name), 0o777)
	if err == nil && content == "" {
		err, name = os.RemoveAll(name), filepath.Dir(name)
	} else if err == nil {
		err = os.WriteFile(name, []byte(content), 0o666)
	}
	for path, last := name, ""; err == nil && path != last; path, last = filepath.Dir(path), path {
		err = os.Chtimes(path, time.Time{}, time.Unix(1e9, 0))
	}
	if err != nil {
		t.Fatal(err)
	}
}
