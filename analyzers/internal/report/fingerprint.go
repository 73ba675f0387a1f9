package report

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"go/ast"
	"sort"
	"strconv"
	"strings"

	"testlint/analyzers/internal/inventory"
)

// A fingerprinter names the findings of one package, in the order of their positions.
//
// Users store fingerprints in baselines, so what goes into one must not change. It is made of the
// rule and the user's own code: no line, no checkout path, no layout, and none of our wording.
type fingerprinter struct {
	inv  *inventory.Inventory
	seen map[string]int // tells apart findings on equal code in one test
}

func (f fingerprinter) next(r reported) string {
	parts := []string{r.rule.ID, f.inv.Module, f.inv.ModuleFile(r.At.Pos()), ""}
	if r.Test != nil {
		parts[3] = r.Test.Name
	}
	key := strings.Join(append(parts, f.words(r)...), "\x00")
	f.seen[key]++
	sum := sha256.Sum256([]byte(key + "\x00" + strconv.Itoa(f.seen[key])))
	return hex.EncodeToString(sum[:8])
}

// words returns the name of the function around a finding, and the names and literals
// of the code that it marks, without the blocks in that code.
func (f fingerprinter) words(r reported) []string {
	if comment, ok := r.At.(*ast.Comment); ok {
		return strings.Fields(comment.Text)
	}
	var words []string
	marked := span{r.At.Pos(), r.At.End()}
	file := f.inv.FileOf(marked.from)
	var visit func(n ast.Node) bool
	visit = func(n ast.Node) bool {
		if n == nil || n.End() <= marked.from || marked.to <= n.Pos() {
			return false
		}
		switch n := n.(type) {
		case *ast.FuncDecl:
			words = append(words, n.Name.Name)
		case *ast.Ident:
			words = append(words, n.Name)
		case *ast.BasicLit:
			words = append(words, n.Value)
		case *ast.BlockStmt:
			if n.Pos() <= marked.from {
				inspectSpan(n.List, marked, visit)
			}
			return false
		case *ast.CompositeLit:
			if n.Type != nil {
				ast.Inspect(n.Type, visit)
			}
			inspectSpan(n.Elts, marked, visit)
			return false
		}
		return true
	}
	ast.Inspect(cmp.Or[ast.Node](declAround(file, marked.from), file), visit)
	return words
}

// inspectSpan walks only those of some nodes that overlap a span. A long test or table has thousands.
func inspectSpan[N ast.Node](nodes []N, s span, visit func(ast.Node) bool) {
	for i := sort.Search(len(nodes), func(i int) bool { return nodes[i].End() > s.from }); i < len(nodes) && nodes[i].Pos() < s.to; i++ {
		ast.Inspect(nodes[i], visit)
	}
}
