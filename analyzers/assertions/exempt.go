package assertions

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/neighbours"
	"testlint/analyzers/internal/prose"
)

// crashIntent says that getting to the end is the point of a test.
var crashIntent = vocabulary(
	`\w*panic\w*`, `\w*crash\w*`, `smoke`, `sanity`, `seg ?fault\w*`, `blows? up`, `explodes?`,
	`dead ?lock\w*`, `hang(s|ing)?`, `(infinite|endless) (loop|recursion)`, `forever`, `terminates?`, `(not|n't|non|never)[ -]?block\w*`,
	`races?`, `racy`, `leak\w*`, `garbage collect\w+`, `out of (range|bounds?)`, `overflow\w*`, `(nil|null) (pointer|deref\w*|receiver)`,
	`(issues?|bug|gh|cve)[ :/#-]*\d\w*`, `\w*#\d+`, `regressions?`, `fuzz\w*`,
	`(not|n't) cause`, `compiles?`, `compile[ -]time`, `compilation`, `type[ -]?checks?`, `no[ -]?ops?`, `do(es)? nothing`, `helper process`,
	`(cannot|can't|hard to|no way to|nothing to) (\w+ )?(assert|verify|check)`, `manual(ly)? (test|run|check|inspect)\w*`, `visual\w*`, `gracefully`,
	`(may|might) (or may not|occur|fail)`,
)

// hostileInput, in a name, says that a test feeds the code what it need only survive.
var hostileInput = vocabulary(`corrupt\w*`, `malformed`, `garbage`, `truncated`, `huge`, `recursive`, `cyclic`)

// Where a test drops no result, less is enough to show its intent.
var (
	edgeCase = vocabulary(`nil`, `empty`, `zero`, `twice`, `double`, `multiple`, `idempoten\w+`, `safe(ly|ty)?`, `nop`,
		`null`, `closed?`, `no wait`, `cancell?ed`, `ignore[sd]`, `swallows`)
	reassurance = vocabulary(`(is|be|are) (ok|okay|fine|safe|harmless)`, `safely`, `(make sure|ensure)s? (\S+ ){0,4}(\S*not|\S+n't|never)`,
		`can (be )?call(ed)?`)
)

// specialPurpose lists what a helper process, a test of memory safety and a measurement call.
var specialPurpose = []string{
	"os.Exit",
	"runtime.GC", "runtime.SetFinalizer", "runtime.AddCleanup", "runtime.KeepAlive",
	"runtime.ReadMemStats", "testing.AllocsPerRun", "testing.Benchmark", "time.Since",
}

// needsNoCheck reports whether a test or subtest that cannot fail is meant to be that way.
// Code is all that it runs in the test files.
func (s *source) needsNoCheck(name string, node ast.Node, body inventory.Func, code []inspector.Cursor) bool {
	name, comments := prose.Spaced(name), s.comments(node)
	if crashIntent.matches(name) || hostileInput.matches(name) || crashIntent.matches(comments) {
		return true
	}
	if body.Block == nil || s.Inventory.FileOf(body.Block.Pos()) == nil || s.skips(body.Block) || s.onlyCompiles(body.Block) || s.explains(body) {
		return true
	}
	if len(body.Block.List) == 0 {
		return false
	}
	switch s.outcomeOf(code) {
	case nothing:
		return true
	case change:
		if edgeCase.matches(name) || reassurance.matches(comments) {
			return true
		}
	case result:
	}
	return slices.ContainsFunc(code, func(at inspector.Cursor) bool {
		return s.concurrent(at, body) || s.calls(at.Node(), specialPurpose...) || s.callsOtherHalf(at.Node())
	})
}

// callsOtherHalf reports whether a tree names a function that a test file of p exports to p_test. It may panic on a mismatch.
func (s *source) callsOtherHalf(tree ast.Node) bool {
	return contains(tree, func(id *ast.Ident) bool {
		fn, ok := s.info.Uses[id].(*types.Func)
		if !ok || fn.Pkg() == s.Pkg || !s.underTest(fn) {
			return false
		}
		files, err := s.Inventory.Neighbours()
		return err != nil || slices.ContainsFunc(files, func(f neighbours.File) bool {
			return slices.ContainsFunc(f.Syntax.Decls, func(decl ast.Decl) bool {
				d, ok := decl.(*ast.FuncDecl)
				return ok && d.Name.Name == fn.Name() && sameReceiver(d, fn)
			})
		})
	})
}

func sameReceiver(decl *ast.FuncDecl, fn *types.Func) bool {
	receiver, _, method := strings.Cut(facts.LocalName(fn), ".")
	return method == (decl.Recv != nil) && (!method || neighbours.Mentions(decl.Recv, receiver))
}

// spawned reports whether another test runs this one by its name, in a child process.
func (s *source) spawned(t *inventory.Test) bool {
	if s.quoted == nil {
		s.quoted = map[string][]*ast.BasicLit{}
		for lit := range nodes[*ast.BasicLit](s.root) {
			for word := range strings.FieldsFuncSeq(lit.Value, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }) {
				if strings.HasPrefix(word, "Test") {
					s.quoted[word] = append(s.quoted[word], lit)
				}
			}
		}
	}
	return t.Framework == inventory.Testing && slices.ContainsFunc(s.quoted[t.Name], func(lit *ast.BasicLit) bool { return !within(lit, t.Node) })
}

// explains looks for the intent in what a test logs, and in the names of its subtests and rows.
func (s *source) explains(body inventory.Func) bool {
	return crashIntent.matches(s.comments(body.Node)) || contains(body.Block, func(lit *ast.BasicLit) bool {
		text, _ := s.Inventory.Text(lit)
		return strings.Contains(text, " ") && crashIntent.matches(prose.Spaced(text))
	})
}

// skips reports whether a block always skips its test, or begins by leaving
// it unless a flag or variable is set, as a helper process or a manual test does.
func (s *source) skips(block *ast.BlockStmt) bool {
	if block == nil {
		return false
	}
	skip := func(call *ast.CallExpr) bool {
		_, callee := s.callee(call)
		return callee != nil && strings.HasPrefix(callee.Name(), "Skip") && (inventory.IsRunner(callee) || callee.Pkg() == s.Pkg)
	}
	for i, stmt := range block.List {
		switch stmt := stmt.(type) {
		case *ast.ExprStmt:
			if call, ok := stmt.X.(*ast.CallExpr); ok && skip(call) {
				return true
			}
		case *ast.IfStmt:
			leaves := contains(stmt.Body, skip) || contains(stmt.Body, func(*ast.ReturnStmt) bool { return true })
			if i == 0 && (leaves || len(block.List) == 1) && s.readsSwitch(stmt) {
				return true
			}
		}
	}
	return false
}

func (s *source) readsSwitch(stmt *ast.IfStmt) bool {
	return s.calls(stmt, "os.Getenv", "os.LookupEnv") || contains(stmt.Cond, func(star *ast.StarExpr) bool {
		_, callee := s.callee(s.checks.Origin(star.X))
		return packageOf(callee) == "flag"
	})
}

// calls reports whether a tree names one of some functions.
func (s *source) calls(tree ast.Node, names ...string) bool {
	return contains(tree, func(id *ast.Ident) bool {
		fn, ok := s.info.Uses[id].(*types.Func)
		return ok && slices.Contains(names, facts.Name(fn))
	})
}

// onlyCompiles reports whether the compiler, or a type assertion, is what checks a block.
func (s *source) onlyCompiles(block *ast.BlockStmt) bool {
	runs := contains(block, func(call *ast.CallExpr) bool { return s.info.Types[call.Fun].IsValue() })
	if !runs {
		return len(block.List) > 0
	}
	for spec := range nodes[*ast.ValueSpec](s.cursor(block)) {
		if spec.Type != nil && len(spec.Values) > 0 && !slices.ContainsFunc(s.checks.Mentions(s.checks.Variable(spec.Names[0])), isUse) {
			return true
		}
	}
	for call, at := range nodes[*ast.CallExpr](s.cursor(block)) {
		if s.info.Types[call.Fun].IsType() && discarded(at) {
			return true
		}
	}
	for e, at := range nodes[*ast.TypeAssertExpr](s.cursor(block)) {
		if _, commaOK := s.info.TypeOf(e).(*types.Tuple); discarded(at) && !commaOK {
			return true
		}
	}
	return false
}

// isUse reports whether a mention of a variable neither sets it nor throws it away.
func isUse(mention inspector.Cursor) bool {
	_, assigned := checks.Assigned(mention)
	return !discarded(mention) && (!assigned || role(mention) == edge.UnaryExpr_X)
}

// concurrent reports whether code gives the race detector, or the timeout, something to find.
func (s *source) concurrent(code inspector.Cursor, body inventory.Func) bool {
	for at := range code.Preorder((*ast.GoStmt)(nil), (*ast.CallExpr)(nil)) {
		call, ok := at.Node().(*ast.CallExpr)
		if !ok {
			return true
		}
		if _, callee := s.callee(call); callee != nil {
			if callee.Name() == "Go" || callee.Name() == "Parallel" && function(at).Node() != body.Node {
				return true
			}
		}
	}
	return s.waits(code.Node())
}

// waits reports whether a tree blocks or loops until something has happened.
func (s *source) waits(tree ast.Node) bool {
	return receives(tree) || contains(tree, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectStmt:
			return true
		case *ast.ForStmt:
			return endless(n) || n.Post == nil
		case *ast.RangeStmt:
			_, ok := s.info.TypeOf(n.X).Underlying().(*types.Chan)
			return ok
		case *ast.SelectorExpr:
			return n.Sel.Name == "Wait"
		}
		return false
	})
}

func endless(loop *ast.ForStmt) bool {
	return loop.Cond == nil || types.ExprString(loop.Cond) == "true"
}

// anyIn reports whether some code holds one of some sorted positions.
func anyIn(positions []token.Pos, code []inspector.Cursor) bool {
	return slices.ContainsFunc(code, func(at inspector.Cursor) bool {
		i, _ := slices.BinarySearch(positions, at.Node().Pos())
		return i < len(positions) && positions[i] < at.Node().End()
	})
}
