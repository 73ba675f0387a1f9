package whitebox

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// move returns the fix that takes a file to the external test package.
// It only inserts text, so it keeps every comment and seldom overlaps another fix.
func (p inside) move(file *ast.File, around *surroundings) *analysis.SuggestedFix {
	name := p.importName(file, around)
	var qualifiers []analysis.TextEdit
	for n, obj := range p.uses(file) {
		// Struct keys and selectors name fields and methods, which have no scope.
		if obj.Parent() == p.Pkg.Scope() && p.ofCode(obj) {
			qualifiers = append(qualifiers, insert(n.Pos(), name+"."))
		}
	}
	edits := []analysis.TextEdit{insert(file.Name.End(), "_test")}
	if len(qualifiers) > 0 {
		edits = slices.Concat(edits, addImport(file, name, p.Pkg.Path()), qualifiers)
	}
	return &analysis.SuggestedFix{Message: fmt.Sprintf("Move to package %s_test", p.Pkg.Name()), TextEdits: edits}
}

func insert(at token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: at, End: at, NewText: []byte(text)}
}

// importName returns the package's name, or an alias if that means something else in the file.
func (p inside) importName(file *ast.File, around *surroundings) string {
	taken := func(name string) bool {
		// Any test file's declarations may end up in the external package.
		shared := p.Pkg.Scope().Lookup(name)
		return shared != nil && !p.ofCode(shared) || around.external.Declared[name] ||
			types.Universe.Lookup(name) != nil || declares(p.info.Scopes[file], name)
	}
	name := p.Pkg.Name()
	for n := 1; taken(name); n++ {
		if name = p.Pkg.Name() + "pkg"; n > 1 {
			name += strconv.Itoa(n)
		}
	}
	return name
}

// declares reports whether a scope, or one inside it, holds a name.
func declares(scope *types.Scope, name string) bool {
	for child := range scope.Children() {
		if declares(child, name) {
			return true
		}
	}
	return scope.Lookup(name) != nil
}

// addImport puts an import where goimports would: beside the most similar one,
// or in a block of its own after the standard library's.
func addImport(file *ast.File, name, importPath string) []analysis.TextEdit {
	text := strconv.Quote(importPath)
	if name != assumedName(importPath) {
		text = name + " " + text
	}
	if len(file.Imports) == 0 {
		return []analysis.TextEdit{insert(startOf(file.Decls[0]), "import "+text+"\n\n")}
	}

	beside, closest := file.Imports[len(file.Imports)-1], -1
	for _, spec := range file.Imports {
		if n := likeness(pathOf(spec), importPath); n > closest || n == closest && n >= 0 && pathOf(spec) < importPath {
			beside, closest = spec, n
		}
	}
	before, after := "", "\n\n\t"+text
	if closest >= 0 {
		if after = "\n\t" + text; importPath < pathOf(beside) {
			before, after = text+"\n\t", ""
		}
	}
	start, end := startOf(beside), beside.End()
	if beside.Comment != nil {
		end = beside.Comment.End()
	}
	if slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		gen, ok := decl.(*ast.GenDecl)
		return ok && !gen.Lparen.IsValid() && gen.Specs[0] == beside
	}) {
		before, after = "(\n\t"+before, after+"\n)"
	}
	return slices.DeleteFunc([]analysis.TextEdit{insert(start, before), insert(end, after)},
		func(e analysis.TextEdit) bool { return len(e.NewText) == 0 })
}

// likeness is the length of two paths' common start, or -1 if the first looks like the standard library's.
func likeness(other, own string) int {
	root, _, _ := strings.Cut(other, "/")
	if !strings.Contains(root, ".") && !strings.HasPrefix(own+"/", root+"/") {
		return -1
	}
	n := 0
	for n < min(len(other), len(own)) && other[n] == own[n] {
		n++
	}
	return n
}

var (
	majorVersion = regexp.MustCompile(`/v\d+$`)
	identifier   = regexp.MustCompile(`^\w*`)
)

// assumedName is the name that readers and goimports take a path to have.
func assumedName(importPath string) string {
	return identifier.FindString(strings.TrimPrefix(path.Base(majorVersion.ReplaceAllString(importPath, "")), "go-"))
}

func pathOf(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }

// startOf returns where a declaration or an import starts, its comment included.
func startOf(n ast.Node) token.Pos {
	for child := range ast.Preorder(n) {
		if child != n {
			return min(n.Pos(), child.Pos()) // The comment, if there is one, comes first.
		}
	}
	return n.Pos()
}
