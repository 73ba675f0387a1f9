package fix

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ast/astutil"

	"testlint/analyzers"
)

// merge returns, in order, the edits of all fixes that fit beside the earlier ones,
// and counts those that do not. Fixes may share an identical edit.
func merge(fixes []*analyzers.Fix) (edits []analyzers.Edit, deferred int) {
	for _, fix := range fixes {
		if slices.ContainsFunc(fix.Edits, func(e analyzers.Edit) bool { return collides(edits, e) }) {
			deferred++
			continue
		}
		for _, e := range fix.Edits {
			i, _ := slices.BinarySearchFunc(edits, e, byPlace)
			for i < len(edits) && byPlace(edits[i], e) == 0 && edits[i] != e {
				i++ // One fix's insertions at one place keep their order.
			}
			if i == len(edits) || edits[i] != e {
				edits = slices.Insert(edits, i, e)
			}
		}
	}
	return edits, deferred
}

func byPlace(a, b analyzers.Edit) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
}

// collides reports whether an edit overlaps one of some sorted edits. An insertion
// also collides with what it touches: the text that it was meant for is gone.
func collides(edits []analyzers.Edit, e analyzers.Edit) bool {
	first, _ := slices.BinarySearchFunc(edits, e.Start, func(other analyzers.Edit, start int) int { return cmp.Compare(other.End, start) })
	found := false
	for _, other := range edits[first:] {
		switch {
		case other == e:
			return false
		case other.Start > e.End:
			return found
		case other.Start == other.End, e.Start == e.End, other.Start < e.End && e.Start < other.End:
			found = true
		}
	}
	return found
}

var (
	byteOrderMark = []byte("\uFEFF")
	lf, crlf      = []byte("\n"), []byte("\r\n")
)

// rewrite applies sorted edits and formats the result, with the original's line endings and byte order mark.
func rewrite(file string, old []byte, edits []analyzers.Edit) ([]byte, error) {
	var edited []byte
	done := 0
	for _, e := range edits {
		if e.Start < done || e.End < e.Start || e.End > len(old) {
			return nil, errChanged
		}
		edited, done = append(append(edited, old[done:e.Start]...), e.Text...), e.End
	}
	edited, err := tidy(filepath.Base(file), old, append(edited, old[done:]...))
	if err != nil {
		return nil, err
	}
	if 2*bytes.Count(old, crlf) > bytes.Count(old, lf) {
		edited = bytes.ReplaceAll(edited, lf, crlf)
	}
	if bytes.HasPrefix(old, byteOrderMark) {
		edited = slices.Concat(byteOrderMark, edited)
	}
	return edited, nil
}

// tidy formats an edited file, and drops the imports that the edits left without a use:
// no single fix can know that the others take the remaining ones.
func tidy(name string, old, edited []byte) ([]byte, error) {
	fset := token.NewFileSet()
	before, err := parser.ParseFile(fset, name, old, 0)
	if err != nil {
		return nil, err
	}
	after, err := parser.ParseFile(fset, name, edited, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	for _, spec := range before.Imports {
		path, _ := strconv.Unquote(spec.Path.Value) // The parser has checked it.
		if astutil.UsesImport(before, path) && !astutil.UsesImport(after, path) {
			astutil.DeleteNamedImport(fset, after, localName(spec), path)
		}
	}
	var out bytes.Buffer
	if err := format.Node(&out, fset, after); err != nil {
		return nil, err
	}
	return format.Source(out.Bytes()) // A tree with a hole does not always print as gofmt would.
}

func localName(spec *ast.ImportSpec) string {
	if spec.Name == nil {
		return ""
	}
	return spec.Name.Name
}
