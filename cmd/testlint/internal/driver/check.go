package driver

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"go/version"
	"runtime"
	"slices"
	"strconv"
	"sync"
)

// A checked unit has syntax and types. Nothing that outlives a step may refer to one.
type checked struct {
	*unit
	fset   *token.FileSet
	syntax []*ast.File
	own    *types.Package
	info   *types.Info // nil for an outline
}

// check type-checks the whole unit.
func (u *unit) check() (*checked, error) {
	c := &checked{unit: u, fset: token.NewFileSet()}
	names, err := u.compiledFiles()
	if err != nil {
		return nil, err
	}
	// One after the other, so that positions in different files compare alike on every run.
	for _, name := range names {
		src, err := u.graph.ReadFile(u.pkg, name)
		if err != nil {
			return nil, err
		}
		if err := c.parse(u.pkg.File(name), src, parser.ParseComments); err != nil {
			return nil, err
		}
	}
	// The ratios are typical of Go code, and spare the maps most of their growing.
	size := min(c.codeSize(), 3<<20) // more may be embedded data
	c.info = &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, size/9),
		Uses:         make(map[*ast.Ident]types.Object, size/14),
		Defs:         make(map[*ast.Ident]types.Object, size/70),
		Selections:   make(map[*ast.SelectorExpr]*types.Selection, size/90),
		Instances:    map[*ast.Ident]types.Instance{},
		Implicits:    map[ast.Node]types.Object{},
		Scopes:       make(map[ast.Node]*types.Scope, size/90),
		FileVersions: map[*ast.File]string{},
	}
	return c, c.typeCheck(newView(u.subject))
}

// codeSize counts the bytes of source outside comments, which are most of some generated clients.
func (c *checked) codeSize() int {
	size := c.fset.Base()
	for _, file := range c.syntax {
		for _, comment := range file.Comments {
			size -= int(comment.End() - comment.Pos())
		}
	}
	return size
}

// compiledFiles returns the files as the compiler gets them, after cgo.
func (u *unit) compiledFiles() ([]string, error) {
	if u.cgoFiles == nil {
		return u.files, nil
	}
	generated, err := u.cgoFiles()
	return slices.Concat(u.files, generated), err
}

func (c *checked) parse(name string, src []byte, mode parser.Mode) error {
	file, err := parser.ParseFile(c.fset, name, src, mode|parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return c.explain(list[0])
	}
	c.syntax = append(c.syntax, file)
	return err
}

func (c *checked) typeCheck(v *view) error {
	imports, err := c.loadImports(v)
	if err != nil {
		return err
	}
	var errs []types.Error
	config := types.Config{
		Importer:         imports,
		Sizes:            c.sizes(),
		GoVersion:        c.goVersion(),
		IgnoreFuncBodies: c.info == nil,
		Error: func(err error) {
			// A line that starts with a tab continues the last error.
			if e, ok := errors.AsType[types.Error](err); ok && e.Msg[0] != '\t' {
				errs = append(errs, e)
			}
		},
	}
	if c.info == nil {
		config.GoVersion = "" // the files' own versions went with their comments
	}
	c.own = types.NewPackage(c.path(), "")
	if len(c.syntax) == 0 {
		c.own.SetName(c.pkg.Name)
	}
	if err := types.NewChecker(&config, c.fset, c.own, c.info).Files(c.syntax); len(errs) == 0 {
		return err
	}
	return c.explain(slices.MinFunc(errs, func(a, b types.Error) int { return cmp.Compare(a.Pos, b.Pos) }))
}

// An importer holds the packages that some files import, by their paths in the source.
type importer map[string]*types.Package

func (i importer) Import(path string) (*types.Package, error) {
	if pkg := i[path]; pkg != nil {
		return pkg, nil
	}
	return nil, errors.New("no such package")
}

// loadImports loads, side by side, the types of the packages that the syntax uses.
func (c *checked) loadImports(v *view) (importer, error) {
	imports, used := importer{"unsafe": types.Unsafe}, map[string]*unit{}
	var paths []string
	for _, file := range c.syntax {
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			switch dep := c.imported(path); {
			case dep == nil || used[path] != nil:
			case spec.Name != nil && spec.Name.Name == "_":
				imports[path] = types.NewPackage(dep.path(), dep.pkg.Name)
				imports[path].MarkComplete()
			default:
				used[path], paths = dep, append(paths, path)
			}
		}
	}
	var loaders sync.WaitGroup
	for _, dep := range used {
		if v.shares(dep) {
			loaders.Go(func() { _, _ = dep.types() })
		}
	}
	loaders.Wait() // the loop below meets the errors in a fixed order
	for _, path := range paths {
		var err error
		if imports[path], err = v.types(used[path]); err != nil {
			return nil, err
		}
	}
	return imports, nil
}

func (u *unit) sizes() types.Sizes { return types.SizesFor("gc", u.graph.Env.GOARCH) }

// goVersion returns the language version of the unit's module, or "" for the latest.
func (u *unit) goVersion() string {
	if m := u.pkg.Module; m != nil && m.GoVersion != "" {
		return "go" + m.GoVersion
	}
	return ""
}

// explain adds the likely cause to an error in code that is newer than this program's type checker.
func (u *unit) explain(err error) error {
	needs, who := version.Lang(u.goVersion()), "its module"
	if u.pkg.Standard {
		needs, who = version.Lang(u.graph.Env.GOVERSION), "the standard library"
	}
	if built := version.Lang(runtime.Version()); built != "" && version.Compare(needs, built) > 0 {
		return fmt.Errorf("%s needs %s, but testlint was built with %s: install testlint again with the newer Go", who, needs, built)
	}
	return err
}
