package graph

import (
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"testlint/cmd/testlint/internal/cache"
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
		case p.Module != nil && within(p.Module.Dir, g.Env.GOMODCACHE):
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

// A survey is the state of a watchlist. It rests on content alone, because timestamps can lie.
type survey struct {
	layout cache.Key                       // of all that the go command reads
	files  map[string]map[string]cache.Key // each source file's whole content
	seen   []string                        // the paths that were looked at
}

func (w watchlist) survey() survey {
	s := survey{files: map[string]map[string]cache.Key{}, seen: slices.Clone(w.Files)}
	for _, name := range w.Files {
		data, err := os.ReadFile(name)
		s.layout = s.layout.With(strconv.FormatBool(err == nil)).And(cache.Sum(data))
	}
	for _, dir := range w.Fixed {
		s.layout = s.layout.With(strconv.FormatBool(exists(dir)))
	}

	type source struct {
		dir, name       string
		content, header cache.Key
	}
	var sources []*source
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	listings := map[string][]fs.DirEntry{}
	list := func(dir string) []fs.DirEntry {
		entries, ok := listings[dir]
		if ok {
			return entries
		}
		entries, _ = os.ReadDir(dir) // what cannot be read differs from what could
		listings[dir], s.files[dir], s.seen = entries, map[string]cache.Key{}, append(s.seen, dir)
		first := len(sources)
		for _, entry := range entries {
			if isSource(entry) {
				sources = append(sources, &source{dir: dir, name: entry.Name()})
			}
		}
		batch := sources[first:]
		readers.Go(func() error {
			for _, f := range batch {
				data, _ := os.ReadFile(filepath.Join(dir, f.name))
				f.content, f.header = cache.Sum(data), cache.Sum(header(f.name, data))
			}
			return nil
		})
		return entries
	}
	var walk func(dir string)
	walk = func(dir string) {
		for _, entry := range list(dir) {
			if name := entry.Name(); entry.IsDir() && !isHidden(name) && name != "testdata" {
				if sub := filepath.Join(dir, name); name != "vendor" && !exists(filepath.Join(sub, "go.mod")) {
					walk(sub)
				} else {
					list(sub)
				}
			}
		}
	}
	for _, dir := range w.Trees {
		walk(dir)
	}
	for _, dir := range w.Dirs {
		list(dir)
	}
	_ = readers.Wait()

	for _, f := range sources {
		s.files[f.dir][f.name] = f.content
		s.layout = s.layout.With(f.dir, f.name, string(f.header[:]))
		s.seen = append(s.seen, f.dir+string(filepath.Separator)+f.name)
	}
	return s
}

// changedSince reports whether a file may have been saved after the go command read it, and before the survey did.
func (s survey) changedSince(start time.Time) bool {
	const tick = 20 * time.Millisecond // the file system's clock lags
	return slices.ContainsFunc(s.seen, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.ModTime().After(start.Add(-tick)) && info.ModTime().Before(time.Now().Add(tick))
	})
}

func isHidden(name string) bool { return name[0] == '.' || name[0] == '_' }

func isSource(entry fs.DirEntry) bool {
	name := entry.Name()
	return !entry.IsDir() && !isHidden(name) && (name == "go.mod" || slices.Contains([]string{".go", ".c", ".h", ".s"}, filepath.Ext(name)))
}

// header returns the part of a file that the go command reads: up to the last import.
func header(name string, data []byte) []byte {
	if filepath.Ext(name) != ".go" {
		return data
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, data, parser.ImportsOnly|parser.SkipObjectResolution)
	if err != nil {
		return data
	}
	return data[:file.End()-file.FileStart]
}
