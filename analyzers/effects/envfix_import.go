package effects

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"testlint/analyzers/internal/rule"
)

// dropUnusedImports sees to the files in which the fixes take the last use of package os. There they become
// one fix, which also deletes the import: not every driver tidies imports, and some apply one fix at a time.
func dropUnusedImports(pass *rule.Pass, found []rule.Diagnostic) {
	byFile := map[*ast.File][]*rule.Diagnostic{}
	for i := range found {
		if d := &found[i]; d.Fix != nil {
			byFile[d.Test.File] = append(byFile[d.Test.File], d)
		}
	}
	for file, fixed := range byFile {
		var edits []analysis.TextEdit
		for _, d := range fixed {
			edits = append(edits, d.Fix.TextEdits...)
		}
		if deletion, ok := unusedOS(pass, file, edits); ok {
			fixed[0].Fix.TextEdits = slices.Insert(edits, 0, deletion)
			for _, d := range fixed[1:] {
				d.Fix = nil
			}
		}
	}
}

// unusedOS returns the edit that deletes the import of os, if other edits leave it without a use.
func unusedOS(pass *rule.Pass, file *ast.File, edits []analysis.TextEdit) (analysis.TextEdit, bool) {
	for n := range ast.Preorder(file) {
		id, _ := n.(*ast.Ident)
		obj := pass.TypesInfo.Uses[id]
		name, isImport := obj.(*types.PkgName)
		if (isImport && name.Imported().Path() == "os" || obj != nil && obj.Parent() != nil && obj.Pkg() != nil && obj.Pkg().Path() == "os") &&
			!slices.ContainsFunc(edits, func(e analysis.TextEdit) bool { return e.Pos <= id.Pos() && id.Pos() < e.End }) {
			return analysis.TextEdit{}, false
		}
	}
	for _, decl := range file.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for i, spec := range decl.Specs {
			switch spec, ok := spec.(*ast.ImportSpec); {
			case !ok || spec.Path.Value != `"os"`:
			case len(decl.Specs) == 1:
				return analysis.TextEdit{Pos: decl.Pos(), End: decl.End()}, true
			case i+1 < len(decl.Specs) && spec.Comment == nil && decl.Specs[i+1].(*ast.ImportSpec).Doc == nil && adjacent(pass, spec, decl.Specs[i+1]):
				return analysis.TextEdit{Pos: spec.Pos(), End: decl.Specs[i+1].Pos()}, true
			default:
				return analysis.TextEdit{Pos: spec.Pos(), End: spec.End()}, true
			}
		}
	}
	return analysis.TextEdit{}, false
}

func adjacent(pass *rule.Pass, a, b ast.Node) bool {
	return pass.Fset.PositionFor(b.Pos(), false).Line == pass.Fset.PositionFor(a.End(), false).Line+1
}
