package inventory

import (
	"cmp"
	"go/ast"
	"go/token"
	"reflect"
	"slices"
	"sort"
	"sync"

	"golang.org/x/tools/go/ast/inspector"
)

// cursors indexes the nodes of each type that has been asked for.
type cursors struct {
	mu     sync.Mutex
	byPos  map[token.Pos]inspector.Cursor
	byType map[reflect.Type]map[ast.Node]inspector.Cursor
}

// Cursor finds a node of the test files. Root.FindNode would search them all each time.
func (inv *Inventory) Cursor(node ast.Node) (inspector.Cursor, bool) {
	c, t := &inv.cursors, reflect.TypeOf(node)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byType[t] == nil && node != nil {
		if c.byType == nil {
			c.byType = map[reflect.Type]map[ast.Node]inspector.Cursor{}
		}
		c.byType[t] = map[ast.Node]inspector.Cursor{}
		for at := range inv.Root.Preorder(node) {
			c.byType[t][at.Node()] = at
		}
	}
	at, ok := c.byType[t][node]
	return at, ok
}

// ExprAt finds the innermost expression of the test files that begins at a position.
func (inv *Inventory) ExprAt(pos token.Pos) (inspector.Cursor, bool) {
	c := &inv.cursors
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byPos == nil {
		c.byPos = map[token.Pos]inspector.Cursor{}
		for at := range inv.Root.Preorder() {
			if e, ok := at.Node().(ast.Expr); ok {
				c.byPos[e.Pos()] = at
			}
		}
	}
	at, ok := c.byPos[pos]
	return at, ok
}

// FileOf returns the test file that holds a position, or nil.
func (inv *Inventory) FileOf(pos token.Pos) *ast.File {
	files := inv.filesByPos
	if i := sort.Search(len(files), func(i int) bool { return files[i].FileEnd >= pos }); i < len(files) && files[i].FileStart <= pos {
		return files[i]
	}
	return nil
}

// Comments returns those of a test file that lie between two positions, wholly or in part.
func (inv *Inventory) Comments(from, to token.Pos) []*ast.CommentGroup {
	file := inv.FileOf(from)
	if file == nil {
		return nil
	}
	groups := file.Comments[sort.Search(len(file.Comments), func(i int) bool { return file.Comments[i].End() > from }):]
	return groups[:sort.Search(len(groups), func(i int) bool { return groups[i].Pos() >= to })]
}

// A nest is a test, and the one that it is written in. A spec lies inside its runner at times.
type nest struct {
	test  *Test
	outer *nest
}

func nestTests(tests []*Test) (nests []*nest) {
	var last *nest
	for _, t := range slices.SortedStableFunc(slices.Values(tests), func(a, b *Test) int { return cmp.Compare(a.Node.Pos(), b.Node.Pos()) }) {
		if last == nil || last.test.Node != t.Node { // Suites may share a method.
			last = &nest{t, last.around(t.Node.Pos())}
			nests = append(nests, last)
		}
	}
	return nests
}

func (n *nest) around(pos token.Pos) *nest {
	for n != nil && n.test.Node.End() <= pos {
		n = n.outer
	}
	return n
}

// TestAt returns the innermost test that holds a position, or nil.
func (inv *Inventory) TestAt(pos token.Pos) *Test {
	if i := sort.Search(len(inv.nests), func(i int) bool { return inv.nests[i].test.Node.Pos() > pos }); i > 0 {
		if n := inv.nests[i-1].around(pos); n != nil {
			return n.test
		}
	}
	return nil
}
