package solver_test

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"testlint/analyzers/effects/internal/solver"
	"testlint/analyzers/effects/internal/stdlib"
	"testlint/analyzers/effects/internal/summary"
)

// A generator writes random programs, in which functions, objects and paths move through every kind of cell.
type generator struct {
	*rand.Rand
	callable int // the functions f0, f1… that may be named
}

const prelude = `package p
import ("os"; "time")
type I interface{ M() }
type Real struct{}
type Fake struct{ f func() }
type S struct{ f func(); i I; p string; on bool; next *S }
func (Real) M() { os.Setenv("A", "B") }
func (f *Fake) M() { f.f() }
func nap() { time.Sleep(1) }
func idle() {}
var (g = idle; table = map[string]func(){"a": idle}; ch = make(chan func(), 9); list []func())
`

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// expand fills in a template's holes.
func (g generator) expand(template string, depth int) string {
	var out strings.Builder
	for i, part := range strings.Split(template, "$") {
		if i == 0 {
			out.WriteString(part)
			continue
		}
		out.WriteString(g.expand(g.hole(part[0], depth), depth-1) + part[1:])
	}
	return out.String()
}

func (g generator) hole(kind byte, depth int) string {
	switch {
	case kind == 'F' && depth > 0:
		return g.pick("nap", "idle", "idle", "s.f", "g", "table[$K]", "func() { $S }", "s.i.M")
	case kind == 'F':
		return g.pick("nap", "idle", "s.f")
	case kind == 'K':
		return g.pick(`"a"`, `"b"`, "s.p")
	case kind == 'P':
		return g.pick(`"/etc/a"`, `"testdata/a"`, "s.p", `s.p + "/b"`, `os.Getenv("A")`)
	case kind == 'C':
		return g.pick("s.on", "!s.on", "s.f == nil", "s.i != nil", "s.next != nil", `s.p == "a"`, "time.Now().IsZero()", "len(list) > 1")
	case depth <= 0:
		return g.pick("s.on = true", "g()", "s.f()", "s.i.M()")
	case g.callable > 0 && g.IntN(4) == 0:
		return fmt.Sprintf("f%d(%s)", g.IntN(g.callable), g.pick("s", "s.next", "&S{f: $F, p: $P}"))
	}
	return g.pick("s.f = $F", "g = $F", "table[$K] = $F", "ch <- $F", "list = append(list, $F)", "s.p = $P", "s.i = Real{}", "s.i = &Fake{$F}",
		"s.on = $C", "s.next = &S{f: $F, next: s}", "{ c := *s; c.f = $F; s = &c }", "($F)()", "(<-ch)()", "go ($F)()", "defer ($F)()",
		"os.Open($P)", "os.Remove($P)", "if $C { $S; $S } else { $S }", "if $C { return }", "for $C { $S }", "for _, f := range list { f(); $S }",
		"for i := 0; i < 3; i++ { if i == 2 { $S } }", "if r, ok := s.i.(*Fake); ok { r.f = $F }")
}

func program(seed uint64) string {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	src := prelude
	for ; g.callable < 4; g.callable++ {
		src += fmt.Sprintf("func f%d(s *S) { %s }\n", g.callable, g.expand("$S; $S; $S", 3))
	}
	return src + g.expand("func Test() { s := &S{}; $S; $S; $S; $S; f3(s) }\n", 3)
}

var imports = importer.ForCompiler(token.NewFileSet(), "source", nil)

func compile(tb testing.TB, src string) *summary.Package {
	tb.Helper()
	pass := &analysis.Pass{Fset: token.NewFileSet(), Module: &analysis.Module{Path: "p"}, TypesInfo: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}}
	file, err := parser.ParseFile(pass.Fset, "p_test.go", src, 0)
	if err == nil {
		pass.Files = []*ast.File{file}
		pass.Pkg, err = (&types.Config{Importer: imports}).Check("p", pass.Fset, pass.Files, pass.TypesInfo)
	}
	if err != nil {
		tb.Fatalf("%v\n%s", err, src)
	}
	return summary.Compile(pass)
}

func solve(pkg *summary.Package, likely bool) (kinds []solver.Kind) {
	m := solver.New(solver.Program{
		Package: "p", Subject: "p", Module: "p", ModuleDir: ".", Heavy: map[*summary.Func]bool{},
		Summary:  func(path string) *summary.Package { return map[string]*summary.Package{"p": pkg}[path] },
		Override: func(string) ([]solver.Kind, bool) { return nil, false },
	}, likely)
	for _, e := range m.Solve([]solver.Group{{Jobs: []solver.Job{{{Function: summary.NewRef("p", "Test")}}}}}).Groups[0][0].Effects {
		kinds = append(kinds, e.Kind)
	}
	return kinds
}

func TestEveryLikelyEffectIsPossible(t *testing.T) {
	compared, narrower := 0, 0
	for seed := range uint64(500) {
		src := program(seed)
		pkg := compile(t, src)
		likely, possible := solve(pkg, true), solve(pkg, false)
		if slices.Contains(possible, stdlib.Unknown) {
			continue
		}
		for _, kind := range likely {
			// A path of unknown origin stands for the contained ones too.
			if compared++; !slices.Contains(possible, kind) && (kind != stdlib.ReadFixture || !slices.Contains(possible, stdlib.Read)) {
				t.Fatalf("seed %d: %s is likely, but only %v are possible:\n%s", seed, kind, possible, src)
			}
		}
		if len(likely) < len(possible) {
			narrower++
		}
	}
	if compared < 300 || narrower < 30 {
		t.Errorf("the programs show too little: %d likely effects, and %d programs with more that are possible", compared, narrower)
	}
}

func TestSummariesEncodeTheSameAndKeepTheirMeaning(t *testing.T) {
	encode := func(pkg *summary.Package) []byte {
		var buf bytes.Buffer
		if err := gob.NewEncoder(&buf).Encode(pkg); err != nil {
			t.Fatal(err)
		}
		return buf.Bytes()
	}
	for seed := range uint64(100) {
		src := program(seed)
		pkg := compile(t, src)
		encoded := encode(pkg)
		if !bytes.Equal(encoded, encode(compile(t, src))) {
			t.Fatalf("seed %d: two encodings differ", seed)
		}
		if len(encoded) > 3*len(src) {
			t.Errorf("seed %d: %d bytes of summary for %d of source", seed, len(encoded), len(src))
		}
		var decoded summary.Package
		if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&decoded); err != nil {
			t.Fatal(err)
		}
		if got, want := solve(&decoded, true), solve(pkg, true); !slices.Equal(got, want) {
			t.Errorf("seed %d: effects after decoding = %v, want %v", seed, got, want)
		}
	}
}

func TestPastTheBoundTheAnswerIsUnknown(t *testing.T) {
	chain := func(length int) string {
		var src strings.Builder
		for i := range length {
			fmt.Fprintf(&src, "func f%d(s *S) { %s f%d(s) }\n", i, strings.Repeat("s.next = s; ", 100), i+1)
		}
		return fmt.Sprintf("%s%sfunc f%d(*S) {}\nfunc Test() { f0(&S{}) }", prelude, &src, length)
	}
	if got := solve(compile(t, chain(10)), false); len(got) > 0 {
		t.Errorf("a short chain has the effects %v", got)
	}
	if got := solve(compile(t, chain(2000)), false); !slices.Equal(got, []solver.Kind{stdlib.Unknown}) {
		t.Errorf("a long chain has the effects %v, want unknown", got)
	}
}
