package driver

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"testlint/cmd/testlint/internal/cache"
)

// summaries holds a unit's facts. They depend on no other facts and no settings, so the unit's key is theirs.
type summaries struct {
	mu      sync.Mutex
	encoded map[reflect.Type][]byte // made in this run; empty where an analyzer exported none
	decoded map[reflect.Type]analysis.Fact
	err     error
}

// summarisers returns the analyzers that make facts, among one and all that it requires.
func summarisers(root *analysis.Analyzer) []*analysis.Analyzer {
	all := []*analysis.Analyzer{root}
	for i := 0; i < len(all); i++ {
		for _, required := range all[i].Requires {
			if !slices.Contains(all, required) {
				all = append(all, required)
			}
		}
	}
	return slices.DeleteFunc(all, func(a *analysis.Analyzer) bool { return len(a.FactTypes) == 0 })
}

func factKey(source cache.Key, t reflect.Type) cache.Key {
	return source.With("fact", t.Elem().PkgPath(), t.Elem().Name())
}

// summarised reports whether the unit can have facts. The standard library has none, unlike Go's own commands.
func (u *unit) summarised() bool { return !u.pkg.Standard || strings.HasPrefix(u.path(), "cmd/") }

// fact returns the unit's fact of a type, or nil. It is always decoded, so that the cache cannot change it.
func (u *unit) fact(t reflect.Type) (analysis.Fact, error) {
	s := &u.summaries
	s.mu.Lock()
	defer s.mu.Unlock()
	if fact, ok := s.decoded[t]; ok {
		return fact, nil
	}
	key, err := u.key()
	if err != nil {
		return nil, err
	}
	data, ok := s.encoded[t]
	if !ok {
		data, ok = u.cache.Get(factKey(key, t))
	}
	if !ok {
		if s.encoded == nil && s.err == nil {
			s.encoded, s.err = step(u, "summarising", u.summarise)
		}
		if s.err != nil {
			return nil, s.err
		}
		data = s.encoded[t]
	}
	var fact analysis.Fact
	if len(data) > 0 {
		fact, _ = reflect.TypeAssert[analysis.Fact](reflect.New(t.Elem()))
		if err := cache.Decode(data, fact); err != nil {
			return nil, u.fail(err)
		}
	}
	if s.decoded == nil {
		s.decoded = map[reflect.Type]analysis.Fact{}
	}
	s.decoded[t] = fact
	delete(s.encoded, t)
	return fact, nil
}

// summarise makes all facts at once, because checking the bodies is much of the cost of each.
func (u *unit) summarise() (map[reflect.Type][]byte, error) {
	c, err := u.check()
	if err != nil {
		return nil, err
	}
	return newPasses(c, nil).storeFacts()
}

// storeFacts runs the summarisers that have not run yet, and caches their facts.
func (p *passes) storeFacts() (map[reflect.Type][]byte, error) {
	key, err := p.key()
	if err != nil {
		return nil, err
	}
	if _, err := p.run(p.summarisers...); err != nil {
		return nil, err
	}
	encoded := map[reflect.Type][]byte{}
	for _, a := range p.summarisers {
		for _, prototype := range a.FactTypes {
			t := reflect.TypeOf(prototype)
			encoded[t] = nil
			if fact := p.ownFact(t); fact != nil {
				if encoded[t], err = cache.Encode(fact); err != nil {
					return nil, err
				}
			}
			p.cache.Put(factKey(key, t), encoded[t])
		}
	}
	return encoded, nil
}
