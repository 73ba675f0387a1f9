package driver

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"testlint/cmd/testlint/internal/cache"
)

// A record is a root's cached result. It holds while the summaries that it asked for stay the same.
type record[R any] struct {
	Asked  []question
	Result R
}

// A question is a package whose facts were asked for, with its key at the time.
type question struct {
	Path string
	Key  cache.Key
}

// analyse returns a root's result, or nil if it has no tests. It may return
// an error as well: then a summary was missing, and findings may be.
func analyse[R any](u *unit) (*R, error) {
	return step(u, "analysis", func() (*R, error) {
		if u.half == noTests {
			return nil, u.verify()
		}
		key, err := u.key()
		if err != nil {
			return nil, err
		}
		// Rules also read the test files that are not part of the unit.
		neighbours := slices.Concat(u.pkg.TestGoFiles, u.pkg.XTestGoFiles, u.pkg.IgnoredGoFiles)
		key = key.With("result", u.analyzer.Name, u.settings, reflect.TypeFor[R]().String()).And(u.hashFiles(neighbours))
		if known, ok := cache.Load[record[R]](u.cache, key); ok && u.stillAnswers(known.Asked) {
			return &known.Result, nil
		}

		asker := &asker{root: u, asked: map[string]cache.Key{}}
		result, err := asker.run()
		if err != nil {
			return nil, err
		}
		typed, ok := result.(R)
		if !ok {
			return nil, fmt.Errorf("analyzer %s returned a %T", u.analyzer.Name, result)
		}
		data, err := cache.Encode(record[R]{asker.questions(), typed})
		if err != nil {
			return nil, err
		}
		if asker.err == nil {
			for _, name := range neighbours {
				_, _ = u.graph.ReadFile(u.pkg, name) // which notices if it was saved meanwhile
			}
			u.cache.Put(key, data)
		}
		// Decoding makes a fresh result the same as a cached one, down to nil and empty slices.
		var fresh record[R]
		if err := cache.Decode(data, &fresh); err != nil {
			return nil, err
		}
		return &fresh.Result, asker.err
	})
}

// verify makes sure that a named package without tests compiles.
func (u *unit) verify() error {
	key, err := u.key()
	if err != nil {
		return err
	}
	if _, ok := u.cache.Sum(key.With("compiles")); ok {
		return nil
	}
	if _, err := u.check(); err != nil {
		return err
	}
	u.cache.Put(key.With("compiles"), nil)
	return nil
}

// summaryOf returns the unit that holds a path's facts, and its key. Without one, both are zero.
func (u *unit) summaryOf(path string) (*unit, cache.Key, error) {
	dep := u.dependency(path)
	if dep == nil || !dep.summarised() {
		return nil, cache.Key{}, nil
	}
	key, err := dep.key()
	return dep, key, err
}

func (u *unit) stillAnswers(asked []question) bool {
	return !slices.ContainsFunc(asked, func(q question) bool {
		_, key, err := u.summaryOf(q.Path)
		return err != nil || key != q.Key
	})
}

// An asker fetches facts for a root's passes, and notes which.
type asker struct {
	root *unit

	mu     sync.Mutex
	asked  map[string]cache.Key
	err    error
	failed string // the path that err is for: the least, so that timing does not choose
}

func (a *asker) run() (any, error) {
	c, err := a.root.check()
	if err != nil {
		return nil, err
	}
	passes := newPasses(c, a.importFact)
	result, err := passes.result(a.root.analyzer)
	if err == nil && a.root.half == internalTests && len(a.root.pkg.XTestGoFiles) > 0 {
		_, err = passes.storeFacts() // p_test will ask
	}
	return result, err
}

func (a *asker) importFact(path string, into analysis.Fact) bool {
	var fact analysis.Fact
	dep, key, err := a.root.summaryOf(path)
	if dep != nil && err == nil {
		fact, err = dep.fact(reflect.TypeOf(into))
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.asked[path] = key
	if err != nil && cmp.Or(a.failed, path) >= path {
		a.err, a.failed = err, path
	}
	return copyFact(into, fact)
}

func (a *asker) questions() []question {
	var questions []question
	for _, path := range slices.Sorted(maps.Keys(a.asked)) {
		questions = append(questions, question{path, a.asked[path]})
	}
	return questions
}
