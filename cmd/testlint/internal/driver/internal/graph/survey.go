package graph

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"testlint/cmd/testlint/internal/cache"
)

// A survey is the state of a watchlist. It rests on content alone, because timestamps can lie.
type survey struct {
	layout cache.Key                       // of all that the go command reads
	files  map[string]map[string]cache.Key // each source file's whole content, by directory and name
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

	scan := scanner{dirs: map[string]*directory{}}
	scan.readers.SetLimit(runtime.GOMAXPROCS(0))
	for _, dir := range w.Trees {
		scan.walk(scan.list(dir))
	}
	for _, dir := range w.Dirs {
		scan.list(dir)
	}
	_ = scan.readers.Wait()

	for _, d := range scan.order {
		s.seen = append(s.seen, d.path)
		if len(d.files) > 0 {
			s.files[d.path] = d.files
			s.layout = s.layout.With(d.path, strconv.FormatBool(d.isModule)).And(d.layout)
		}
	}
	return s
}

// changedSince reports whether a file may have been saved after the go command read it, and before the survey did.
func (s survey) changedSince(start time.Time) bool {
	const tick = 20 * time.Millisecond // the file system's clock lags
	paths := slices.Clone(s.seen)
	for dir, files := range s.files {
		for name := range files {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return slices.ContainsFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.ModTime().After(start.Add(-tick)) && info.ModTime().Before(time.Now().Add(tick))
	})
}

// A scanner lists directories, each once, while its readers hash their files.
type scanner struct {
	dirs    map[string]*directory
	order   []*directory
	readers errgroup.Group
}

type directory struct {
	path     string
	entries  []fs.DirEntry // without those that the go command ignores
	isModule bool

	files  map[string]cache.Key
	layout cache.Key // of the files' names and headers
}

func (s *scanner) list(path string) *directory {
	if d := s.dirs[path]; d != nil {
		return d
	}
	entries, _ := os.ReadDir(path) // what cannot be read differs from what could
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.Name()[0] == '.' || e.Name()[0] == '_' })
	d := &directory{path: path, entries: entries}
	d.isModule = slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "go.mod" })
	s.dirs[path], s.order = d, append(s.order, d)
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return filepath.Ext(e.Name()) == ".go" }) {
		s.readers.Go(func() error { d.read(); return nil })
	}
	return d
}

// walk lists all below a directory that "..." matches.
func (s *scanner) walk(d *directory) {
	for _, entry := range d.entries {
		if entry.IsDir() && entry.Name() != "testdata" {
			if sub := s.list(filepath.Join(d.path, entry.Name())); !sub.isModule && entry.Name() != "vendor" {
				s.walk(sub)
			}
		}
	}
}

func (d *directory) read() {
	d.files = map[string]cache.Key{}
	for _, entry := range d.entries {
		if name := entry.Name(); !entry.IsDir() && slices.Contains([]string{".go", ".c", ".h", ".s"}, filepath.Ext(name)) {
			data, err := os.ReadFile(filepath.Join(d.path, name))
			d.files[name] = cache.Sum(data)
			d.layout = d.layout.With(name, strconv.FormatBool(err == nil)).And(cache.Sum(header(name, data)))
		}
	}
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
