package graph

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A watchlist names all that, besides Env, could change the go command's answer.
type watchlist struct {
	Files []string // by content; they need not exist
	Dirs  []string // by their source files' names, build constraints and imports
	Trees []string // as Dirs, with all below them that a wildcard can match
	Fixed []string // directories of the module cache, which can only disappear
}

func (g *Graph) watch(packages []*Package) watchlist {
	files, dirs, trees, fixed := map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}
	addManifest := func(manifest, sums string) {
		if manifest != "" && manifest != os.DevNull {
			files[manifest], files[sums] = true, true
			files[filepath.Join(filepath.Dir(manifest), "vendor", "modules.txt")] = true
		}
	}
	addModule := func(gomod string) { addManifest(gomod, strings.TrimSuffix(gomod, ".mod")+".sum") }
	addModule(g.Env.GOMOD)
	addManifest(g.Env.GOWORK, g.Env.GOWORK+".sum")
	// Even a module that supplies no package has a say in the versions of those that do.
	modules := localModules(g.Env)
	for _, dir := range modules {
		addModule(filepath.Join(dir, "go.mod"))
	}

	released := !strings.Contains(g.Env.GOVERSION, "devel")
	for _, p := range packages {
		switch {
		case p.Dir == "" || p.Standard && p.DepOnly && released:
		case p.Module != nil && !p.Module.Main && within(p.Module.Dir, g.Env.GOMODCACHE):
			fixed[p.Module.Dir] = true
		default:
			dirs[p.Dir] = true
			if p.Module != nil {
				addModule(p.Module.GoMod)
				// A new go.mod would move the package to another module.
				for dir := filepath.Dir(p.Dir); within(dir, p.Module.Dir); dir = filepath.Dir(dir) {
					files[filepath.Join(dir, "go.mod")] = true
				}
			}
		}
	}
	for _, pattern := range g.query.Patterns {
		if prefix, _, wild := strings.Cut(pattern, "..."); wild && isLocal(pattern) {
			trees[resolve(g.query.Dir, filepath.Dir(prefix))] = true
		} else if isWildcard(pattern) {
			for _, dir := range modules {
				trees[dir] = true
			}
		}
	}
	sorted := func(set map[string]bool) []string { return slices.Sorted(maps.Keys(set)) }
	return watchlist{sorted(files), sorted(dirs), sorted(trees), sorted(fixed)}
}

// within reports whether path lies below dir.
func within(path, dir string) bool {
	return dir != "" && strings.HasPrefix(path, filepath.Clean(dir)+string(filepath.Separator))
}

// resolve returns the path as seen from dir.
func resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
