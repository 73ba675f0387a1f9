// Package fix applies the fixes of findings, package by package: all of a package's or none.
package fix

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/format"
)

// Sources holds the content of files, by absolute name.
type Sources map[string][]byte

// A Package holds the changes to the files of one directory.
type Package struct {
	Dir      string
	Changes  []Change
	Deferred int   // fixes that overlap an applied one, and must be found anew
	Err      error // why it must stay untouched
}

// A Change gives a file new content.
type Change struct {
	File     string
	Old, New []byte
}

// Plan applies the fixes of findings to the sources in which they were found.
func Plan(findings []analyzers.Finding, sources Sources) []*Package {
	fixes := fixesByFile(slices.DeleteFunc(slices.Clone(findings), func(f analyzers.Finding) bool { return sources[f.File] == nil }))
	packages := map[string]*Package{}
	for _, file := range slices.Sorted(maps.Keys(fixes)) {
		dir := filepath.Dir(file)
		if packages[dir] == nil {
			packages[dir] = &Package{Dir: dir}
		}
		packages[dir].add(file, sources[file], complete(dir, fixes[file], fixes))
	}
	planned := slices.SortedFunc(maps.Values(packages), func(a, b *Package) int { return strings.Compare(a.Dir, b.Dir) })
	return slices.DeleteFunc(planned, func(p *Package) bool { return len(p.Changes) == 0 && p.Err == nil })
}

// fixesByFile puts a file's joint fix first, where no overlap can part it from its companions.
func fixesByFile(findings []analyzers.Finding) map[string][]*analyzers.Fix {
	fixes := map[string][]*analyzers.Fix{}
	for _, f := range findings {
		if f.Joint() {
			fixes[f.File] = slices.Insert(fixes[f.File], 0, f.Fix)
		} else if f.Fix != nil {
			fixes[f.File] = append(fixes[f.File], f.Fix)
		}
	}
	return fixes
}

// complete leaves out a joint fix that has lost a companion, to a directive for instance.
func complete(dir string, own []*analyzers.Fix, all map[string][]*analyzers.Fix) []*analyzers.Fix {
	return slices.DeleteFunc(slices.Clone(own), func(fix *analyzers.Fix) bool {
		return slices.ContainsFunc(fix.With, func(name string) bool {
			companion := all[filepath.Join(dir, name)]
			return len(companion) == 0 || len(companion[0].With) == 0
		})
	})
}

func (p *Package) add(file string, old []byte, fixes []*analyzers.Fix) {
	edits, deferred := merge(fixes)
	if len(edits) == 0 {
		return
	}
	edited, err := rewrite(file, old, edits)
	if err != nil {
		p.Err = fmt.Errorf("it would not compile after its fixes: %w", err)
	} else if !bytes.Equal(edited, old) {
		p.Changes = append(p.Changes, Change{file, old, edited})
		p.Deferred += deferred
	}
}

// Diff prints the changes as a unified diff, for git apply or patch -p1.
func (p *Package) Diff(w io.Writer) error {
	for _, c := range p.Changes {
		name := format.Relative(c.File)
		if strings.Contains(name, " ") {
			name += "\t" // or patch would end the name at the space
		}
		if _, err := io.WriteString(w, udiff.Unified("a/"+name, "b/"+name, string(c.Old), string(c.New))); err != nil {
			return err
		}
	}
	return nil
}
