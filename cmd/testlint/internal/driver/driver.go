// Package driver runs an analyzer on the packages that the user names.
package driver

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
)

// Options say what to analyse.
type Options struct {
	Patterns []string // packages or files; none means ./...
	Tags     []string
	Key      string                // tells apart analyzers of one name with different settings
	Progress func(done, total int) // may be nil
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
	Result R
}

// Run applies an analyzer whose result type is R. An error means that nothing was analysed.
func Run[R any](ctx context.Context, analyzer *analysis.Analyzer, opts Options) (*Outcome[R], error) {
	if len(opts.Patterns) == 0 {
		opts.Patterns = []string{"./..."}
	}
	cfg := &packages.Config{
		Context: ctx, Tests: true, Mode: packages.LoadAllSyntax | packages.NeedModule | packages.NeedForTest,
		BuildFlags: []string{"-tags=" + strings.Join(opts.Tags, ",")},
	}
	loaded, err := packages.Load(cfg, opts.Patterns...)
	if err != nil {
		return nil, err
	}
	loaded = slices.DeleteFunc(loaded, func(p *packages.Package) bool { return p.ForTest == "" })
	graph, err := checker.Analyze([]*analysis.Analyzer{analyzer}, loaded, nil)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome[R]{}
	for _, action := range graph.Roots {
		if p := action.Package; action.Err != nil {
			outcome.Problems = append(outcome.Problems, fmt.Errorf("%s: %w", p.PkgPath, action.Err))
		} else {
			outcome.Packages = append(outcome.Packages, Package[R]{p.ForTest, p.Dir, action.Result.(R)})
		}
	}
	return outcome, nil
}
