package mocks

import (
	"fmt"
	"go/ast"
	"go/types"
	"iter"
	"slices"
	"strings"

	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/internal/facts"
	"testlint/analyzers/mocks/internal/scene"
)

// A mockIndex finds the things that may be about one mock, without a look at those about others.
type mockIndex[T any] struct {
	all, untraced []aboutMock[T]
	byOrigin      map[scene.Origin][]aboutMock[T]
}

type aboutMock[T any] struct {
	mock expectations.Mock
	item T
}

func (x *mockIndex[T]) add(s *scene.Scene, mock expectations.Mock, item T) {
	entry := aboutMock[T]{mock, item}
	if x.byOrigin == nil {
		x.byOrigin = map[scene.Origin][]aboutMock[T]{}
	}
	x.all = append(x.all, entry)
	for _, o := range s.Origins(mock.Expr) {
		x.byOrigin[o.Identity()] = append(x.byOrigin[o.Identity()], entry)
	}
	if isUntraced(s, mock) {
		x.untraced = append(x.untraced, entry)
	}
}

// about yields what may be about a mock, some of it twice. A mock of unknown origin may be any of its type.
func (x *mockIndex[T]) about(s *scene.Scene, mock expectations.Mock) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, o := range s.Origins(mock.Expr) {
			for _, entry := range x.byOrigin[o.Identity()] {
				if !yield(entry.item) {
					return
				}
			}
		}
		doubtful := x.untraced
		if isUntraced(s, mock) {
			doubtful = x.all
		}
		for _, entry := range doubtful {
			if !ofOtherType(mock, entry.mock) && !yield(entry.item) {
				return
			}
		}
	}
}

func isUntraced(s *scene.Scene, mock expectations.Mock) bool {
	return slices.ContainsFunc(s.Origins(mock.Expr), func(o scene.Origin) bool {
		_, element := o.Expr.(*ast.IndexExpr)
		return element || o.Expr == nil && !isZeroMock(o)
	})
}

func ofOtherType(a, b expectations.Mock) bool {
	mine, its := facts.Named(a.Type), facts.Named(b.Type)
	return mine != nil && its != nil && mine.Obj() != its.Obj() && embedsMock(mine) && embedsMock(its)
}

// A roster sorts what a scene says by mock.
type roster struct {
	mocks         mockIndex[mockID]
	expectations  map[mockID]map[string][]*expectations.Expectation // then by method
	verifications mockIndex[expectations.Verification]
}

// A mockID is equal for mocks from one place, or else for the mentions of one variable or field.
type mockID struct {
	origin scene.Origin
	object types.Object
	expr   ast.Expr
}

func identify(s *scene.Scene, mock expectations.Mock) mockID {
	if origins := s.Origins(mock.Expr); len(origins) == 1 {
		return mockID{origin: origins[0].Identity()}
	}
	if mock.Object != nil {
		return mockID{object: mock.Object}
	}
	return mockID{expr: mock.Expr}
}

func newRoster(s *scene.Scene) *roster {
	r := &roster{expectations: map[mockID]map[string][]*expectations.Expectation{}}
	for _, e := range s.Expectations {
		name := identify(s, e.Mock)
		if r.expectations[name] == nil {
			r.expectations[name] = map[string][]*expectations.Expectation{}
			r.mocks.add(s, e.Mock, name)
		}
		r.expectations[name][e.Method] = append(r.expectations[name][e.Method], e)
	}
	for _, v := range s.Verifications {
		r.verifications.add(s, v.Mock, v)
	}
	return r
}

// A methodIn is one method of one mock, in a scene.
type methodIn struct {
	scene  *scene.Scene
	mock   mockID
	method string
}

// peers are all that a scene says about one method of one mock.
type peers struct {
	all        []*expectations.Expectation
	afterwards []*expectations.Expectation
	doMore     bool // one reads the arguments, or gives more than one fixed answer

	// These let an expectation be held against the rest without a look at each.
	kinds      []*expectations.Expectation                 // of those that are written alike, two stand for all
	byConstant map[constantArg][]*expectations.Expectation // kinds, by what they demand of an argument
	written    map[int]map[string]bool                     // of each argument of the stubs
}

// A constantArg is the constant that an argument must equal, or "" if it need not equal one.
type constantArg struct {
	index int
	value string
}

func (e subject) peers(s *scene.Scene, method string) *peers {
	return e.peerGroups.Get(methodIn{s, identify(s, e.Mock), method}, func(methodIn) *peers {
		p := &peers{byConstant: map[constantArg][]*expectations.Expectation{}, written: map[int]map[string]bool{}}
		r, seen, arity := e.rosters.Get(s, newRoster), map[mockID]bool{}, 0
		for name := range r.mocks.about(s, e.Mock) {
			if !seen[name] {
				seen[name], p.all = true, append(p.all, r.expectations[name][method]...)
			}
		}
		for _, other := range p.all {
			arity = max(arity, len(other.Args))
			p.doMore = p.doMore || other.Inspects || other.Numbered || e.doesMore(s, other)
		}
		alike := map[string]int{}
		for _, other := range p.all {
			if other.Afterwards {
				p.afterwards = append(p.afterwards, other)
			}
			kind := e.kindOf(other)
			if alike[kind]++; alike[kind] <= 2 {
				p.addKind(subject{other, e.run}, arity)
			}
		}
		return p
	})
}

func (p *peers) addKind(e subject, arity int) {
	p.kinds = append(p.kinds, e.Expectation)
	for i := range arity {
		key := constantArg{i, e.constant(i)}
		p.byConstant[key] = append(p.byConstant[key], e.Expectation)
		if i < len(e.Args) && !e.Afterwards {
			if p.written[i] == nil {
				p.written[i] = map[string]bool{}
			}
			p.written[i][types.ExprString(e.Args[i].Expr)] = true
		}
	}
}

// kindOf is equal for expectations that are written alike.
func (e subject) kindOf(other *expectations.Expectation) string {
	parts := []string{fmt.Sprint(other.Afterwards, other.Count.Max, len(other.Actions))}
	for i, arg := range other.Args {
		parts = append(parts, types.ExprString(arg.Expr), subject{other, e.run}.constant(i))
	}
	for _, answer := range other.Returns {
		parts = append(parts, types.ExprString(answer))
	}
	return strings.Join(parts, "\n")
}

// constant returns the one that argument i must equal, or "". A spy demands none before the call.
func (e subject) constant(i int) string {
	if i < len(e.Args) && e.Args[i].Match == expectations.Equal && !e.Library.Spy() {
		if value := e.pass.TypesInfo.Types[e.Args[i].Operand].Value; value != nil {
			return value.ExactString()
		}
	}
	return ""
}

// hasRival reports whether another expectation that one call could match too meets a condition.
func (e subject) hasRival(s *scene.Scene, meets func(*expectations.Expectation) bool) bool {
	p := e.peers(s, e.Method)
	same, open := p.kinds, []*expectations.Expectation(nil)
	for i := range e.Args {
		value := e.constant(i)
		if a, b := p.byConstant[constantArg{i, value}], p.byConstant[constantArg{i, ""}]; value != "" && len(a)+len(b) < len(same)+len(open) {
			same, open = a, b
		}
	}
	isRival := func(other *expectations.Expectation) bool {
		return other != e.Expectation && !e.differs(other) && meets(other)
	}
	return slices.ContainsFunc(same, isRival) || slices.ContainsFunc(open, isRival)
}

// differs reports whether no call can match both expectations, because they demand different constants.
func (e subject) differs(other *expectations.Expectation) bool {
	for i := range e.Args {
		if mine, its := e.constant(i), (subject{other, e.run}).constant(i); mine != "" && its != "" && mine != its {
			return true
		}
	}
	return false
}
