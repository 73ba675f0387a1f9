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

	"golang.org/x/sync/errgroup"

	"testlint/cmd/testlint/internal/driver/internal/outline"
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
	names := u.files
	if u.cgoFiles != nil {
		generated, err := u.cgoFiles()
		if err != nil {
			return nil, err
		}
		names = slices.Concat(names, generated)
	}
	if err := c.parse(names, parser.ParseComments, func(src []byte) []byte { return src }); err != nil {
		return nil, u.explain(err)
	}
	// Growing these maps would take a fifth of the checker's time.
	size := c.fset.Base()
	c.info = &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, size/14),
		Uses:         make(map[*ast.Ident]types.Object, size/22),
		Defs:         make(map[*ast.Ident]types.Object, size/140),
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Instances:    map[*ast.Ident]types.Instance{},
		Implicits:    map[ast.Node]types.Object{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
	return c, c.typeCheck()
}

// checkOutline type-checks as much as importers can see. An error may be the outline's own fault.
func (u *unit) checkOutline() (*checked, error) {
	c := &checked{unit: u, fset: token.NewFileSet()}
	if err := c.parse(slices.Concat(u.files, u.pkg.CgoFiles), 0, outline.Strip); err != nil {
		return nil, err
	}
	outline.Prune(c.syntax, func(path string) string {
		if dep := u.imported(path); dep != nil {
			return dep.pkg.Name
		}
		return path
	})
	return c, c.typeCheck()
}

func (c *checked) parse(names []string, mode parser.Mode, filter func([]byte) []byte) error {
	c.syntax = make([]*ast.File, len(names))
	// One after the other, so that positions in different files compare alike on every run.
	for i, name := range names {
		src, err := c.graph.ReadFile(c.pkg, name)
		if err != nil {
			return err
		}
		c.syntax[i], err = parser.ParseFile(c.fset, c.pkg.File(name), filter(src), mode|parser.SkipObjectResolution)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			return list[0]
		}
	}
	return nil
}

func (c *checked) typeCheck() error {
	imports, err := c.loadImports()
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
func (c *checked) loadImports() (importer, error) {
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
	var loaders errgroup.Group
	for _, dep := range used {
		loaders.Go(func() error { _, err := dep.export(); return err })
	}
	_ = loaders.Wait() // the loop below meets the errors in a fixed order
	view := view{subject: c.subject}
	for _, path := range paths {
		var err error
		if imports[path], err = view.types(used[path]); err != nil {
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
