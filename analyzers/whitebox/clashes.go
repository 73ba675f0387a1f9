package whitebox

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"

	"testlint/analyzers/internal/neighbours"
)

// surroundings holds the names of the directory's test files that the pass does not see.
// They have no types, so a name that looks the same counts as the same.
type surroundings struct {
	excluded neighbours.Names // in-package files that build constraints leave out
	external neighbours.Names // the package that a file would move to
}

func (p inside) surroundings() (*surroundings, error) {
	files, err := p.Inventory.Neighbours()
	return &surroundings{
		excluded: neighbours.NamesOf(files, p.Pkg.Name()),
		external: neighbours.NamesOf(files, p.Pkg.Name()+"_test"),
	}, err
}

// clashes reports whether moving a file would break it or a file around it.
func (p inside) clashes(file *ast.File, around *surroundings) bool {
	for name := range neighbours.Declarations(file) {
		if p.nameIsTied(name, around) {
			return true
		}
	}
	// Outside, the external files' declarations would meet this file's imports and builtins.
	if slices.ContainsFunc(p.info.Scopes[file].Names(), func(name string) bool { return around.external.Declared[name] }) {
		return true
	}
	for n := range ast.Preorder(file) {
		if id, ok := n.(*ast.Ident); ok && around.external.Declared[id.Name] && p.info.Uses[id] != nil && p.info.Uses[id].Parent() == types.Universe {
			return true
		}
	}
	return false
}

// nameIsTied reports whether other files use a top-level name, or would object to it.
func (p inside) nameIsTied(name string, around *surroundings) bool {
	external := around.external
	switch {
	case around.excluded.Mentioned[name], external.Declared[name], external.Qualifiers[name]:
		return true
	case types.Universe.Lookup(name) != nil: // It hides a builtin from the whole package.
		return external.Mentioned[name] || slices.ContainsFunc(p.codeFiles(), func(f *ast.File) bool { return neighbours.Mentions(f, name) })
	case ast.IsExported(name):
		return external.Mentioned[name] || external.DotImports && !entryPoint.MatchString(name)
	}
	return false
}

// entryPoint matches the functions that go test calls, which no dot import brings along.
var entryPoint = regexp.MustCompile(`^(Test|Benchmark|Fuzz|Example)`)
