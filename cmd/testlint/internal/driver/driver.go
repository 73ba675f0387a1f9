// Package driver runs an analyzer on the packages that the user names.
//
// It does as little as gives the same answer as go vet: it never compiles, checks only the outline
// of a dependency, summarises one only when a fact of it is asked for, and caches each step by content.
// It offers package facts alone, and only to analyzers that ask for them by path. See docs/performance.md.
package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/analysis"

	"testlint/cmd/testlint/internal/cache"
	"testlint/cmd/testlint/internal/driver/internal/graph"
)

// Options say what to analyse.
type Options struct {
	Patterns []string // packages or files; none means ./...
	Tags     []string
	Key      string                // tells apart analyzers of one name with different settings
	Progress func(done, total int) // may be nil; never called concurrently
}

// An Outcome holds the results of all packages that could be analysed.
type Outcome[R any] struct {
	Packages []Package[R] // those with test files, in a fixed order
	Problems []error      // one per package that could not; with any, the run is incomplete
}

// A Package is one half (p or p_test) of a test binary.
type Package[R any] struct {
	Path   string // the import path, without a _test suffix
	Dir    string
	Files  []string // those that the build tags select, absolute
	Result R
}

// Run applies an analyzer whose result type is R, which gob must be able to encode.
// An error means that nothing was analysed.
func Run[R any](ctx context.Context, analyzer *analysis.Analyzer, opts Options) (*Outcome[R], error) {
	defer tune()()
	if len(opts.Patterns) == 0 {
		opts.Patterns = []string{"./..."}
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	openCache := sync.OnceValue(cache.Open)
	go openCache() // while the go command starts
	defer func() { openCache().Close() }()

	queries, errs := graph.Queries(dir, opts.Patterns, opts.Tags)
	var roots []*unit
	for _, query := range queries {
		g, err := graph.Load(ctx, query, openCache)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		for _, pattern := range g.Unmatched {
			errs = append(errs, fmt.Errorf("pattern %s matched no packages", pattern))
		}
		roots = append(roots, newProgram(ctx, g, openCache(), analyzer, opts.Key).roots()...)
	}
	if len(roots) == 0 && len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	// A file and a pattern may name the same package.
	order := func(a, b *unit) int {
		return cmp.Or(cmp.Compare(a.pkg.ImportPath, b.pkg.ImportPath), cmp.Compare(a.pkg.Dir, b.pkg.Dir), cmp.Compare(a.half, b.half))
	}
	slices.SortStableFunc(roots, order)
	roots = slices.CompactFunc(roots, func(a, b *unit) bool { return order(a, b) == 0 })

	results, failures := analyseAll[R](ctx, roots, opts.Progress)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	outcome := &Outcome[R]{Problems: append(errs, problems(roots, failures, dir)...)}
	for _, root := range roots {
		if result, ok := results[root]; ok {
			pkg := Package[R]{Path: root.pkg.ImportPath, Dir: root.pkg.Dir, Result: result}
			for _, name := range root.files {
				pkg.Files = append(pkg.Files, root.pkg.File(name))
			}
			outcome.Packages = append(outcome.Packages, pkg)
		}
	}
	return outcome, nil
}

// analyseAll keeps every core busy with a root. What a root needs is computed on its
// worker's time, so no task waits for a worker, and few packages' syntax is held at once.
func analyseAll[R any](ctx context.Context, roots []*unit, progress func(done, total int)) (map[*unit]R, map[*unit]error) {
	results, failures := map[*unit]R{}, map[*unit]error{}
	var (
		mu      sync.Mutex
		done    int
		workers errgroup.Group
	)
	if progress == nil {
		progress = func(int, int) {}
	}
	progress(0, len(roots))
	workers.SetLimit(runtime.GOMAXPROCS(0) + 1) // one may be waiting for another's summary
	// The largest go first, so that none is left to run alone at the end.
	bySize := func(a, b *unit) int { return cmp.Compare(len(b.files), len(a.files)) }
	for _, root := range slices.SortedStableFunc(slices.Values(roots), bySize) {
		workers.Go(func() error {
			if ctx.Err() != nil {
				return nil
			}
			result, err := analyse[R](root)
			mu.Lock()
			defer mu.Unlock()
			if result != nil {
				results[root] = *result
			}
			failures[root] = err
			done++
			progress(done, len(roots))
			return nil
		})
	}
	_ = workers.Wait()
	return results, failures
}
