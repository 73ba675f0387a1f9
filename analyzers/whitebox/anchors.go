package whitebox

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/token"
	"go/types"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"testlint/analyzers/internal/inventory"
)

// anchored reports whether a file that would compile outside should stay all the same:
// it is inside on purpose, or could behave differently there.
func (p inside) anchored(file *ast.File) bool {
	return p.declaredInternal(file) || ast.IsGenerated(file) || p.constrained(file) || p.setsUpBinary(file) || p.knowsItsPlace(file)
}

// constrained reports whether some builds leave a file out, by a comment or by its name.
func (p inside) constrained(file *ast.File) bool {
	for _, group := range file.Comments {
		for _, c := range group.List {
			if c.Pos() < file.Package && (constraint.IsGoBuild(c.Text) || constraint.IsPlusBuild(c.Text)) {
				return true
			}
		}
	}
	// No suffix matches a platform that does not exist.
	nowhere := build.Context{GOOS: "none", GOARCH: "none", OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("package p")), nil
	}}
	match, err := nowhere.MatchFile("", p.fileName(file.Pos()))
	return err != nil || !match
}

// setsUpBinary reports whether a file has code whose place in the order of initialisation matters.
// Inside, its variables get their values before the code's init functions run; outside, after.
func (p inside) setsUpBinary(file *ast.File) bool {
	return slices.ContainsFunc(p.Inventory.Fixtures, func(f *inventory.Fixture) bool {
		if p.Inventory.FileOf(f.Node.Pos()) != file || f.Kind != inventory.Main && f.Kind != inventory.Initialiser {
			return false
		}
		_, isFunc := f.Node.(*ast.FuncDecl)
		return isFunc || p.racesInit(f.Node)
	})
}

// racesInit reports whether a declaration's value uses a variable that an init function of the code uses.
func (p inside) racesInit(decl ast.Node) bool {
	used := map[types.Object]bool{}
	ast.Inspect(decl, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok {
			if v, ok := p.info.Uses[id].(*types.Var); ok && p.ofCode(v) && !v.IsField() {
				used[v] = true
			}
		}
		_, runsLater := n.(*ast.FuncLit)
		return !runsLater
	})
	for _, file := range p.Files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && len(used) > 0 && fn.Recv == nil && fn.Name.Name == "init" {
				for _, obj := range p.uses(fn) {
					if used[obj] {
						return true
					}
				}
			}
		}
	}
	return false
}

// seePackages holds the functions whose results depend on the package that a test is in.
var seePackages = []string{
	"(reflect.Type).PkgPath", "runtime.FuncForPC", "runtime.CallersFrames", "runtime.Stack", "runtime/debug.Stack",
	"testing.AllocsPerRun", // The compiler optimises more within a package.
}

// knowsItsPlace reports whether a file may expect its own package's name, its own line numbers or a count of allocations.
func (p inside) knowsItsPlace(file *ast.File) bool {
	var texts, declared []string
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.Ident:
			if fn, ok := p.info.Uses[n].(*types.Func); ok && slices.Contains(seePackages, fn.FullName()) {
				return true
			}
		case *ast.TypeSpec:
			declared = append(declared, n.Name.Name)
		case *ast.FuncDecl:
			if n.Recv == nil {
				declared = append(declared, n.Name.Name)
			}
		case *ast.BasicLit:
			if text, err := strconv.Unquote(n.Value); n.Kind == token.STRING && err == nil {
				texts = append(texts, strings.ReplaceAll(text, `\`, "")) // It may be a regular expression.
			}
		}
	}
	for _, group := range file.Comments {
		if text := group.Text(); exampleOutput.MatchString(text) {
			texts = append(texts, text)
		}
	}

	// A type prints with the package's name, a function with its path. A name may also be built
	// from parts, as in "*shop." + name.
	pkg := "(?:" + regexp.QuoteMeta(p.Pkg.Name()) + "|" + regexp.QuoteMeta(path.Base(p.Pkg.Path())) + `)\.`
	place := regexp.MustCompile(`\b` + pkg + `(?:\(\*?)?(?:` + strings.Join(append(declared, "Test", "init"), "|") + `)\b` +
		`|(?:^|[/*^])` + pkg + `(?:$|%|\.[*+])` +
		`|\b` + regexp.QuoteMeta(p.fileName(file.Pos())))
	return slices.ContainsFunc(texts, place.MatchString)
}

var exampleOutput = regexp.MustCompile(`(?i)^\s*(unordered )?output:`)
