package graph

import (
	"os"
	"path/filepath"
	"slices"

	"testlint/cmd/testlint/internal/gomod"

	"golang.org/x/mod/modfile"
)

// localModules returns the directories of the main modules, and of those that replace others.
// It skips a manifest that it cannot read, which the go command reports.
func localModules(env Env) []string {
	var dirs []string
	addReplacements := func(dir string, replacements []*modfile.Replace) {
		for _, r := range replacements {
			if r.New.Version == "" {
				dirs = append(dirs, resolve(dir, r.New.Path))
			}
		}
	}
	addMain := func(dir string) {
		if mod := parse(filepath.Join(dir, "go.mod"), modfile.Parse); mod != nil {
			dirs = append(dirs, dir)
			addReplacements(dir, mod.Replace)
		}
	}
	if work := parse(env.GOWORK, modfile.ParseWork); work != nil {
		for _, use := range work.Use {
			addMain(resolve(filepath.Dir(env.GOWORK), use.Path))
		}
		addReplacements(filepath.Dir(env.GOWORK), work.Replace)
	} else {
		addMain(filepath.Dir(env.GOMOD))
	}
	return dirs
}

// outsideWorkspace reports whether a go.work above a module leaves it out, so that the go command would refuse it.
func outsideWorkspace(module string) bool {
	root := gomod.Above(module, "go.work")
	if root == "" || os.Getenv("GOWORK") != "" {
		return false
	}
	work := parse(filepath.Join(root, "go.work"), modfile.ParseWork)
	return work != nil && !slices.ContainsFunc(work.Use, func(use *modfile.Use) bool { return resolve(root, use.Path) == module })
}

// parse returns a go.mod or go.work file, or nil.
func parse[File any](name string, parser func(string, []byte, modfile.VersionFixer) (*File, error)) *File {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil
	}
	file, _ := parser(name, data, nil)
	return file
}
