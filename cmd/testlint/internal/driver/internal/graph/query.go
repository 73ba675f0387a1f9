package graph

import (
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"testlint/cmd/testlint/internal/gomod"
)

// A Query is what one run of the go command can answer: packages as seen from one directory.
type Query struct {
	Dir         string
	Patterns    []string
	PackageDirs []string // of the files that were named; unlike a pattern, one may hold no package
	Tags        []string

	environ []string // what to set for the go command
}

// Queries turns arguments into one query for the patterns, and one for each module that holds a named file.
// The errors are about the files that stand for no package.
func Queries(dir string, args, tags []string) (queries []Query, errs []error) {
	var patterns []string
	var deleted []error
	byModule := map[string][]string{}
	var modules []string
	for _, arg := range args {
		file := resolve(dir, arg)
		if !isFile(arg, file) {
			if query, ok := inOtherModule(dir, arg, tags); ok {
				queries = append(queries, query)
			} else {
				patterns = append(patterns, arg)
			}
			continue
		}
		pkgDir := filepath.Dir(file)
		switch module := gomod.Above(pkgDir, "go.mod"); {
		case !exists(pkgDir):
			deleted = append(deleted, fmt.Errorf("%s: no such file or directory", arg))
		case module == "":
			errs = append(errs, fmt.Errorf("%s: %w", arg, noModule(pkgDir)))
		case !slices.Contains(byModule[module], pkgDir):
			if byModule[module] == nil {
				modules = append(modules, module)
			}
			byModule[module] = append(byModule[module], pkgDir)
		}
	}
	if len(patterns) > 0 {
		queries = append(queries, Query{Dir: dir, Patterns: patterns, Tags: tags})
	}
	for _, module := range modules {
		slices.Sort(byModule[module])
		query := inModule(module, tags)
		query.PackageDirs = byModule[module]
		queries = append(queries, query)
	}
	// A list of changed files may name those of a deleted package. If it names nothing else, it is more likely a typo.
	if len(queries) == 0 {
		errs = append(errs, deleted...)
	}
	return queries, errs
}

func inModule(module string, tags []string) Query {
	query := Query{Dir: module, Tags: tags}
	if outsideWorkspace(module) {
		query.environ = []string{"GOWORK=off"}
	}
	return query
}

// inOtherModule returns the query for a pattern such as examples/shop/..., if it
// names a directory of a module that the go command would not see from dir.
func inOtherModule(dir, pattern string, tags []string) (Query, bool) {
	name, recursive := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
	named := resolve(dir, filepath.FromSlash(name))
	module := gomod.Above(named, "go.mod")
	seen := module == gomod.Above(dir, "go.mod") || gomod.Above(dir, "go.work") != "" && !outsideWorkspace(module)
	if info, err := os.Stat(named); err != nil || !info.IsDir() || module == "" || seen {
		return Query{}, false
	}
	if recursive {
		named = filepath.Join(named, "...")
	}
	query := inModule(module, tags)
	query.Patterns = []string{"." + filepath.ToSlash(strings.TrimPrefix(named, module))}
	return query, true
}

// isFile tells a file, even a deleted one, from a pattern such as github.com/nats-io/nats.go.
func isFile(arg, file string) bool {
	if info, err := os.Stat(file); err == nil {
		// A built program often has the name of its module.
		return !info.IsDir() && (isLocal(arg) || filepath.Ext(arg) != "")
	}
	first, _, nested := strings.Cut(arg, "/")
	importPath := nested && !isLocal(arg) && strings.Contains(first, ".") && !exists(filepath.Dir(file))
	return strings.HasSuffix(arg, ".go") && !importPath
}

func isLocal(pattern string) bool {
	return build.IsLocalImport(filepath.ToSlash(pattern)) || filepath.IsAbs(pattern)
}

func isWildcard(pattern string) bool {
	return strings.Contains(pattern, "...") || slices.Contains([]string{"all", "work", "tool", "std", "cmd"}, pattern)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
