package changes

import (
	"bytes"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/sourcegraph/go-diff/diff"
)

// A Diff holds the changed files by their new path: from the repository's root, with slashes.
type Diff map[string]File

// A File is the change to one file. Lines count from 1, in the new file.
// The zero value is a file that did not change.
type File struct {
	OldPath string // empty if the file is new
	hunks   []hunk
}

// A hunk is a run of lines that the diff shows.
type hunk struct {
	start   int
	old     []int // for each line, its number before the change, or 0 if it was added
	oldNext int   // the old number of the line after the hunk
}

func (h hunk) end() int { return h.start + len(h.old) }

// Add reads the hunks of one file, as forges send them. It skips all but Go files.
func (d Diff) Add(oldPath, newPath, patch string) error {
	if !strings.HasSuffix(newPath, ".go") {
		return nil
	}
	hunks, err := diff.ParseHunks([]byte(patch))
	if err != nil {
		return fmt.Errorf("reading the diff of %s: %w", newPath, err)
	}
	d[newPath] = newFile(oldPath, hunks)
	return nil
}

// parseDiff reads git's output, and also returns the paths of the deleted files.
func parseDiff(patch []byte) (changed Diff, deleted []string, err error) {
	files, err := diff.ParseMultiFileDiff(patch)
	if err != nil {
		return nil, nil, fmt.Errorf("reading the output of git diff: %w", err)
	}
	changed = Diff{}
	for _, f := range files {
		oldPath, existed := strings.CutPrefix(f.OrigName, "a/")
		if !existed {
			oldPath = ""
		}
		if newPath, exists := strings.CutPrefix(f.NewName, "b/"); exists {
			changed[newPath] = newFile(oldPath, f.Hunks)
		} else {
			deleted = append(deleted, oldPath)
		}
	}
	return changed, deleted, nil
}

func newFile(oldPath string, hunks []*diff.Hunk) File {
	f := File{OldPath: oldPath}
	for _, parsed := range hunks {
		h := hunk{start: first(parsed.NewStartLine, parsed.NewLines), oldNext: first(parsed.OrigStartLine, parsed.OrigLines)}
		for line := range bytes.Lines(parsed.Body) {
			switch line[0] {
			case '+':
				h.old = append(h.old, 0)
			case '-':
				h.oldNext++
			default:
				h.old = append(h.old, h.oldNext)
				h.oldNext++
			}
		}
		f.hunks = append(f.hunks, h)
	}
	return f
}

// first returns where a hunk starts. The header of an empty side names the line before it.
func first(start, lines int32) int {
	if lines == 0 {
		start++
	}
	return int(start)
}

// hunkUpTo returns the last hunk that starts at the line or above it.
func (f File) hunkUpTo(line int) hunk {
	if i := sort.Search(len(f.hunks), func(i int) bool { return f.hunks[i].start > line }); i > 0 {
		return f.hunks[i-1]
	}
	return hunk{}
}

// OldLine returns a line's number before the change, or 0 if the change added it.
func (f File) OldLine(line int) int {
	h := f.hunkUpTo(line)
	if line < h.end() {
		return h.old[line-h.start]
	}
	return h.oldNext + line - h.end()
}

// Added reports whether the change added or rewrote a line.
func (f File) Added(line int) bool { return line > 0 && f.OldLine(line) == 0 }

// Shows reports whether one hunk holds all lines from first to last. Forges take comments only there.
func (f File) Shows(first, last int) bool {
	return slices.ContainsFunc(f.hunks, func(h hunk) bool { return h.start <= first && last < h.end() })
}
