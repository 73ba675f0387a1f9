package driver

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"testlint/cmd/testlint/internal/driver/internal/graph"
)

// fail blames an error on the unit, unless it is already blamed on a dependency.
func (u *unit) fail(err error) error {
	if _, blamed := errors.AsType[*graph.Failure](err); blamed || err == nil {
		return err
	}
	return &graph.Failure{Path: u.pkg.ImportPath, Err: err}
}

// step does some of a unit's work, so that an error or a panic names a package.
func step[T any](u *unit, what string, work func() (T, error)) (value T, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%s panicked, which is a bug in testlint: %v\n%s", what, p, debug.Stack())
		}
		err = u.fail(err)
	}()
	return work()
}

// problems names each package at fault once, with its first error and the named packages that need it.
func problems(roots []*unit, failures map[*unit]error, dir string) []error {
	first, needing := map[string]error{}, map[string][]string{}
	for _, root := range roots {
		failure, ok := errors.AsType[*graph.Failure](failures[root])
		if !ok {
			continue
		}
		own := failure.Path == root.pkg.ImportPath
		if first[failure.Path] == nil {
			first[failure.Path] = failure
		}
		if !own {
			needing[failure.Path] = append(needing[failure.Path], root.pkg.ImportPath)
		}
	}
	var all []error
	for _, path := range slices.Sorted(maps.Keys(first)) {
		message := first[path].Error()
		if dir != filepath.Dir(dir) {
			message = strings.ReplaceAll(message, " "+dir+string(filepath.Separator), " ")
		}
		switch others := slices.Compact(needing[path]); len(others) {
		case 0:
		case 1:
			message += fmt.Sprintf("\n\t%s needs it, and was not fully analysed", others[0])
		default:
			message += fmt.Sprintf("\n\t%s and %d more need it, and were not fully analysed", others[0], len(others)-1)
		}
		all = append(all, errors.New(message))
	}
	return all
}
