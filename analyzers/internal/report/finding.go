package report

import (
	"go/token"

	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/rule"
)

func finding(fset *token.FileSet, inv *inventory.Inventory, r reported, fingerprint string) rule.Finding {
	// Line directives are ignored: the reader and the fix need the real file.
	start, end := fset.PositionFor(r.At.Pos(), false), fset.PositionFor(r.At.End(), false)
	f := rule.Finding{
		Rule: r.rule.ID, Severity: r.rule.Severity, Message: r.Message, Help: r.Help,
		File: start.Filename, Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column,
		Package: inv.Path, Cause: r.Cause, Fingerprint: fingerprint, Trace: r.Trace,
	}
	if r.Test != nil {
		f.Test = r.Test.Name
	}
	if f.Cause == "" {
		f.Cause = f.Fingerprint
	}
	if r.Fix != nil {
		f.Fix = &rule.Fix{Message: r.Fix.Message, With: r.FixWith}
		file := fset.File(r.At.Pos())
		for _, e := range r.Fix.TextEdits {
			f.Fix.Edits = append(f.Fix.Edits, rule.Edit{Start: file.Offset(e.Pos), End: file.Offset(max(e.Pos, e.End)), Text: string(e.NewText)})
		}
	}
	return f
}
