package mocks

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/mocks/internal/scene"
)

// countExemptions documents countIsIncidental.
var countExemptions = []string{
	"Commands, such as `Save`, `Next`, `Load` and `GetOrCreate`.",
	"A count of zero, a count that is not a constant, and counts that are taken before and after a step.",
	"A count that guards reading the recorded arguments, or shows that the checks in a stub ran.",
	"Sequences of answers, also from enclosing set-up, `ReturnsOnCall` or a stub that keeps state.",
	"Tests whose name, file, titles, comments or messages speak of a cache, memo, once, retry, poll, page, batch, dedup, lazy, singleflight, refresh or reuse.",
	"Tests that wait, for a goroutine, a channel, a sleep or `Eventually`: there a count shows that a loop went round.",
	"A method that the test calls itself.",
	"A count that is the test's only check besides \"no error\".",
}

var aboutCounts = regexp.MustCompile(`^((un)?cach(e|es|ed|ing|eable)|memo|memoi[sz].*|once|retr(y|ying|ies|ied|yable|iable)|backoff|poll(s|ed|ing|er)?|` +
	`pag(e|es|ed|ing|inat.*)|batch.*|dedup.*|lazy|lazily|singleflight|flight|refresh.*|reus(e|es|ed|ing))$`)

// countIsIncidental reports whether the test would still say the same without the count.
func (e subject) countIsIncidental(s *scene.Scene) bool {
	p := e.peers(s, e.Method)
	// Counts before and after a step show what that step does.
	recounts := e.Afterwards && slices.ContainsFunc(p.afterwards, func(other *expectations.Expectation) bool {
		return other != e.Expectation && other.Count.Written != nil && s.Same(e.Mock.Expr, other.Mock.Expr)
	})
	if recounts || p.doMore || e.hasRival(s, func(other *expectations.Expectation) bool { return e.answersOtherwise(other, len(p.all)-1) }) {
		return false
	}
	return !e.Inspects && !e.doesMore(s, e.Expectation) && !s.Speaks(aboutCounts) && !e.waits(s) && e.outcome.Get(s, e.checksOutcome)
}

// answersOtherwise reports whether another stub may answer the same call differently.
func (e subject) answersOtherwise(other *expectations.Expectation, siblings int) bool {
	if e.Library.Spy() || other.Afterwards {
		return false
	}
	if e.Afterwards {
		return siblings > 1 && other.Count.Max != expectations.Unlimited
	}
	same := func(a, b ast.Expr) bool {
		_, named := a.(*ast.Ident)
		return (named || e.pass.TypesInfo.Types[a].Value != nil) && types.ExprString(a) == types.ExprString(b)
	}
	return len(e.Actions)+len(other.Actions) > 0 || !slices.EqualFunc(e.Returns, other.Returns, same)
}

// doesMore reports whether a stub's function may do more than give one answer: keep state, or check its arguments.
func (e subject) doesMore(s *scene.Scene, stub *expectations.Expectation) bool {
	for _, action := range slices.Concat(stub.Actions, stub.Returns) {
		if _, ok := e.pass.TypesInfo.TypeOf(action).Underlying().(*types.Signature); !ok {
			continue
		}
		functions := s.Functions(action)
		if len(functions) == 0 || slices.ContainsFunc(functions, e.isMoreThanAnswer) {
			return true
		}
	}
	return false
}

func (e subject) isMoreThanAnswer(fn inspector.Cursor) bool {
	if len(checks.Of(e.pass.Pass).In(fn.Node())) > 0 { // The count shows that these checks ran.
		return true
	}
	outside := func(target ast.Expr) bool {
		v := checks.Of(e.pass.Pass).Variable(target)
		return v == nil || v.Pos() < fn.Node().Pos()
	}
	for at := range fn.Preorder() {
		switch node := at.Node().(type) {
		case *ast.IndexExpr, *ast.IncDecStmt, *ast.SendStmt:
			return true
		case *ast.UnaryExpr:
			if node.Op == token.ARROW {
				return true
			}
		case *ast.AssignStmt:
			if node.Tok != token.DEFINE && slices.ContainsFunc(node.Lhs, outside) {
				return true
			}
		case *ast.CallExpr:
			if expectations.Of(e.pass.Pass).At(node) != nil || keepsCount.MatchString(e.calleeOf(node)) {
				return true
			}
		}
	}
	return false
}

var (
	keepsCount = regexp.MustCompile(`^sync(/atomic)?\.`)
	waiting    = regexp.MustCompile(`^time\.Sleep$|^sync\.WaitGroup\.Wait$|\.(Eventually|Consistently|Never)\w*$|^testing/synctest\.`)
)

// waits reports whether the test itself waits for something. Its helpers may, to start a server.
func (e subject) waits(s *scene.Scene) bool { return e.waiting.Get(s, e.findWait) }

func (e subject) findWait(s *scene.Scene) bool {
	own := slices.Concat([]inventory.Func{s.Test.Body}, s.Test.SetUp)
	for _, at := range s.Nodes {
		within := func(fn inventory.Func) bool {
			return fn.Block != nil && fn.Block.Pos() <= at.Node().Pos() && at.Node().Pos() < fn.Block.End()
		}
		if !s.InFocus(at) && !slices.ContainsFunc(own, within) {
			continue
		}
		switch node := at.Node().(type) {
		case *ast.GoStmt:
			return true
		case *ast.UnaryExpr:
			if node.Op == token.ARROW {
				return true
			}
		case *ast.CallExpr:
			if waiting.MatchString(e.calleeOf(node)) {
				return true
			}
		}
	}
	return false
}

// checksOutcome reports whether the test checks more than "no error" and the counts of queries.
func (e subject) checksOutcome(s *scene.Scene) bool {
	counts := map[ast.Node]bool{}
	for _, other := range s.Expectations {
		other := subject{other, e.run}
		switch {
		case other.isQuery() || other.forbids():
			counts[other.Count.Written], counts[other.At.Node()] = true, true
		case other.Enforced(), other.Library == expectations.Testify && other.Count.Min > 0 && other.verified(s):
			return true
		}
	}
	return slices.ContainsFunc(s.Checks, func(c *checks.Check) bool { return !counts[c.At.Node()] && e.looksAtOutcome(s, c) })
}
