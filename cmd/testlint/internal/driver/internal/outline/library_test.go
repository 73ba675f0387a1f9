//testlint:effects exec,fs-read

package outline_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"slices"
	"testing"

	"golang.org/x/tools/go/packages"

	"testlint/cmd/testlint/internal/driver/internal/outline"
)

// The standard library is the widest sample of Go that every machine has.
func TestOutlineHasTheTypesOfTheWhole(t *testing.T) {
	t.Parallel()
	loaded, err := packages.Load(&packages.Config{
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps,
		Env:  append(os.Environ(), "CGO_ENABLED=0"),
	}, "net/http", "go/types", "testing")
	if err != nil {
		t.Fatal(err)
	}
	checked := map[*packages.Package]*types.Package{}
	for pkg := range packages.Postorder(loaded) {
		if pkg.PkgPath == "unsafe" {
			checked[pkg] = types.Unsafe
			continue
		}
		var sources [][]byte
		for _, name := range pkg.GoFiles {
			src, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			sources = append(sources, src)
		}
		imports := importer(func(path string) *types.Package { return checked[pkg.Imports[path]] })
		checked[pkg] = check(t, pkg.PkgPath, sources, imports)
		outlines, err := outline.Of(sources, func(path string) string { return pkg.Imports[path].Name })
		if err != nil {
			t.Fatalf("%s: %v", pkg.PkgPath, err)
		}
		if got, want := api(check(t, pkg.PkgPath, outlines, imports)), api(checked[pkg]); !slices.Equal(got, want) {
			t.Errorf("%s: outline has\n%q\nwant\n%q", pkg.PkgPath, got, want)
		}
	}
}

type importer func(path string) *types.Package

func (i importer) Import(path string) (*types.Package, error) { return i(path), nil }

func check(t *testing.T, path string, sources [][]byte, imports importer) *types.Package {
	t.Helper()
	fset := token.NewFileSet()
	var files []*ast.File
	for _, src := range sources {
		file, err := parser.ParseFile(fset, path, src, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	pkg, err := (&types.Config{Importer: imports, IgnoreFuncBodies: true}).Check(path, fset, files, nil)
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

// api describes each exported name with its value and methods.
func api(pkg *types.Package) []string {
	var lines []string
	for _, name := range slices.DeleteFunc(slices.Clone(pkg.Scope().Names()), func(name string) bool { return !token.IsExported(name) }) {
		obj := pkg.Scope().Lookup(name)
		lines = append(lines, obj.String(), obj.Type().Underlying().String(), types.NewMethodSet(types.NewPointer(obj.Type())).String())
		if constant, ok := obj.(*types.Const); ok {
			lines = append(lines, constant.Val().ExactString())
		}
	}
	return lines
}
