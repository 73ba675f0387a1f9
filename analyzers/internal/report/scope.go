package report

import (
	"errors"
	"go/ast"
	"go/token"
	"slices"
	"sort"

	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/inventory"
)

// A span is a part of a file. The end is exclusive.
type span struct{ from, to token.Pos }

func spanOf(n ast.Node) span {
	if file, ok := n.(*ast.File); ok {
		return span{file.FileStart, file.FileEnd}
	}
	return span{n.Pos(), n.End()}
}

func (s span) holds(pos token.Pos) bool { return s.from <= pos && pos < s.to }

// directivesOf returns the directives of a package's test files, each with its scope.
func directivesOf(fset *token.FileSet, inv *inventory.Inventory, names config.Names) []*directive {
	var all []*directive
	for _, file := range inv.Files {
		var l *layout
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if d := parseDirective(comment, names); d != nil {
					if l == nil {
						l = newLayout(fset, file)
					}
					l.place(d, group, inv)
					all = append(all, d)
				}
			}
		}
	}
	return all
}

// A layout says which code lies at and after a comment.
type layout struct {
	file  *ast.File
	lines *token.File
	nodes []ast.Node       // by position, outer before inner
	code  map[int]struct{} // the lines on which a node begins or ends
}

func newLayout(fset *token.FileSet, file *ast.File) *layout {
	l := &layout{file: file, lines: fset.File(file.FileStart), code: map[int]struct{}{}}
	for n := range ast.Preorder(file) {
		switch n.(type) {
		case *ast.CommentGroup, *ast.Comment:
		default:
			l.nodes = append(l.nodes, n)
			l.code[l.line(n.Pos())], l.code[l.line(n.End())] = struct{}{}, struct{}{}
		}
	}
	slices.SortStableFunc(l.nodes, func(a, b ast.Node) int { return int(a.Pos() - b.Pos()) })
	return l
}

// line ignores //line comments.
func (l *layout) line(pos token.Pos) int { return l.lines.PositionFor(pos, false).Line }

// wholeLines returns the lines from one position to another.
func (l *layout) wholeLines(from, to token.Pos) span {
	s := span{l.lines.LineStart(l.line(from)), l.file.FileEnd}
	if next := l.line(to) + 1; next <= l.lines.LineCount() {
		s.to = l.lines.LineStart(next)
	}
	return s
}

// from returns the nodes that begin at or after a position.
func (l *layout) from(pos token.Pos) []ast.Node {
	return l.nodes[sort.Search(len(l.nodes), func(i int) bool { return l.nodes[i].Pos() >= pos }):]
}

// beginningOn returns the line of a position, extended to the end of all that begins on it.
func (l *layout) beginningOn(pos token.Pos) span {
	s := l.wholeLines(pos, pos)
	for _, n := range l.from(s.from) {
		if l.line(n.Pos()) != l.line(pos) {
			break
		}
		s = span{min(s.from, spanOf(n).from), max(s.to, spanOf(n).to)}
	}
	return s
}

// place sets a directive's scope: what begins on its own line if that has code, or else on the next that has.
func (l *layout) place(d *directive, group *ast.CommentGroup, inv *inventory.Inventory) {
	at := d.comment.Pos()
	_, besideCode := l.code[l.line(at)]
	next, decl := l.from(at), declAround(l.file, at)
	switch {
	case d.verb == nolint:
		d.scope = l.nolintScope(group)
	case besideCode:
		d.scope = l.beginningOn(at)
	case len(next) > 0 && (decl == nil || next[0].Pos() < decl.End()): // never from one declaration into the next
		d.scope = l.beginningOn(next[0].Pos())
	}
	if d.verb != effects || d.err != nil {
		return
	}

	// Effects belong to a whole test, so a declaration inside one is about that test.
	if decl != nil {
		if t := inv.TestAt(at); t != nil {
			d.scope = spanOf(t.Node)
		}
	}
	onImport := slices.ContainsFunc(l.file.Imports, func(spec *ast.ImportSpec) bool { return d.scope.holds(spec.Pos()) })
	if d.scope == (span{}) || onImport && d.scope != spanOf(l.file) {
		d.err = errors.New("it stands neither above a test nor above the package clause")
	}
}

// declAround returns the top-level declaration that holds a position, or nil.
func declAround(file *ast.File, pos token.Pos) ast.Decl {
	i := sort.Search(len(file.Decls), func(i int) bool { return file.Decls[i].End() > pos })
	if i == len(file.Decls) || pos < file.Decls[i].Pos() {
		return nil
	}
	return file.Decls[i]
}

// nolintScope follows golangci-lint: the comment's lines, and a node that begins right below it in the same column.
func (l *layout) nolintScope(group *ast.CommentGroup) span {
	s := l.wholeLines(group.Pos(), group.End())
	if next := l.from(s.to); len(next) > 0 && next[0].Pos()-s.to == group.Pos()-s.from && l.line(next[0].Pos()) == l.line(s.to) {
		end := spanOf(next[0]).to
		s.to = l.wholeLines(end, end).to
	}
	return s
}
