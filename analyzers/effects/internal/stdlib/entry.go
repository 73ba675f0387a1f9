package stdlib

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// An Entry says what a function does and returns.
type Entry struct {
	Steps   []Term
	Results []Term // the leading ones; the signature stands for the rest

	verbs []string
}

// A Term is an expression of the table.
type Term struct {
	Form Form
	Text string
	Args []Term
	Arg  int // the receiver is the first
}

// A Form is a kind of Term.
type Form int

// The forms.
const (
	Argument Form = iota // a, b, c…
	Literal              // "Text"
	Verb                 // Text(Args…), or Text alone
	Field                // Args[0].Text
	Invoke               // Args[0].Text(Args[1:]…)
	Object               // Text{…}, with a Member in Args for each field
	Member               // Text: Args[0]
)

// effectVerbs are the verbs that acquire something.
var effectVerbs = strings.Fields("does read write open search exec getenv setenv chdir sleep dial listen lookup roundtrip send database")

// Has reports whether the entry, which may be nil, uses a verb.
func (e *Entry) Has(verb string) bool { return e != nil && slices.Contains(e.verbs, verb) }

// Acts reports whether the entry, which may be nil, has an effect.
func (e *Entry) Acts() bool { return slices.ContainsFunc(effectVerbs, e.Has) }

// Probes reports whether the function's failure is an answer, as that a file is not there.
// Other failures are accidents, and what handles them is not likely to run.
func (e *Entry) Probes() bool {
	return e.Has("read") || e.Has("open") || e.Has("search") || e.Has("exec")
}

// parse reads "step, step -> result, result". Both lists are Go expressions.
func parse(source string) *Entry {
	e := &Entry{}
	steps, results, _ := strings.Cut(source, "->")
	e.Steps, e.Results = e.list(steps), e.list(results)
	return e
}

func (e *Entry) list(source string) []Term {
	call, err := parser.ParseExpr("list(" + source + ")")
	if err != nil {
		panic(fmt.Sprintf("effects table: %q: %v", source, err))
	}
	return e.terms(call.(*ast.CallExpr).Args)
}

func (e *Entry) terms(list []ast.Expr) []Term {
	terms := make([]Term, len(list))
	for i, x := range list {
		terms[i] = e.term(x)
	}
	return terms
}

func (e *Entry) term(x ast.Expr) Term {
	switch x := x.(type) {
	case *ast.Ident:
		if len(x.Name) == 1 {
			return Term{Form: Argument, Arg: int(x.Name[0] - 'a')}
		}
		e.verbs = append(e.verbs, x.Name)
		return Term{Form: Verb, Text: x.Name}
	case *ast.BasicLit:
		if text, err := strconv.Unquote(x.Value); err == nil && x.Kind == token.STRING {
			return Term{Form: Literal, Text: text}
		}
	case *ast.SelectorExpr:
		return Term{Form: Field, Text: x.Sel.Name, Args: []Term{e.term(x.X)}}
	case *ast.CallExpr:
		t := e.term(x.Fun)
		if t.Args = append(t.Args, e.terms(x.Args)...); t.Form == Field {
			t.Form = Invoke
		}
		return t
	case *ast.CompositeLit:
		return Term{Form: Object, Text: x.Type.(*ast.Ident).Name, Args: e.terms(x.Elts)}
	case *ast.KeyValueExpr:
		return Term{Form: Member, Text: x.Key.(*ast.Ident).Name, Args: []Term{e.term(x.Value)}}
	}
	panic(fmt.Sprintf("effects table: unexpected %T", x))
}
