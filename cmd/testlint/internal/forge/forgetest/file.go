package forgetest

import (
	"fmt"
	"slices"
	"strings"
)

// A File is one file of the request's diff.
type File struct {
	OldPath, NewPath string
	Patch            string // from the first @@ on; empty for a file that is too large
}

// A position is a line that a diff shows of the new file.
type position struct {
	hunk    int // from 1; 0 for a line that is not shown
	oldLine int // 0 for an added line
}

// find reads the patch by itself, to be a check on the bot's own reading.
func (s *Server) find(path string, line int) (File, position) {
	i := slices.IndexFunc(s.Files, func(f File) bool { return f.NewPath == path })
	if i < 0 {
		return File{}, position{}
	}
	var hunk, oldLine, newLine int
	for text := range strings.Lines(s.Files[i].Patch) {
		at := position{hunk: hunk}
		switch text[0] {
		case '@':
			sides := strings.Fields(text)
			if _, err := fmt.Sscanf(strings.Split(sides[1], ",")[0]+sides[2], "-%d+%d", &oldLine, &newLine); err != nil {
				s.t.Errorf("%q: %v", text, err)
			}
			hunk++
		case '-':
			oldLine++
		case ' ':
			at.oldLine = oldLine
			oldLine++
			fallthrough
		case '+':
			if newLine == line {
				return s.Files[i], at
			}
			newLine++
		}
	}
	return File{}, position{}
}
