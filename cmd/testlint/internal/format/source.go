package format

import (
	"os"
	"sort"
	"strings"
	"unicode/utf8"
)

const byteOrderMark = "\ufeff"

// sources holds the files that findings point into, each read once.
type sources map[string]*source

type source struct {
	text   string
	starts []int // the offset of each line
}

// of returns a file's text. One that can no longer be read is empty: its findings are still worth printing.
func (s sources) of(file string) *source {
	if s[file] == nil {
		text, _ := os.ReadFile(file)
		src := &source{text: string(text), starts: []int{0}}
		for line := range strings.Lines(src.text) {
			if strings.HasSuffix(line, "\n") {
				src.starts = append(src.starts, src.starts[len(src.starts)-1]+len(line))
			}
		}
		s[file] = src
	}
	return s[file]
}

// split returns the text of a line before a byte column, and from it on.
func (s *source) split(line, column int) (before, after string) {
	if line < 1 || line > len(s.starts) {
		return "", ""
	}
	text, _, _ := strings.Cut(s.text[s.starts[line-1]:], "\n")
	text = strings.TrimSuffix(text, "\r")
	at := min(max(column-1, 0), len(text))
	return strings.TrimPrefix(text[:at], byteOrderMark), text[at:]
}

// characterColumn turns a column in bytes into one in Unicode code points.
func (s *source) characterColumn(line, column int) int {
	before, _ := s.split(line, column)
	return utf8.RuneCountInString(before) + 1
}

// position returns the line and the byte column of an offset.
func (s *source) position(offset int) (line, column int) {
	line = sort.SearchInts(s.starts, offset+1)
	return line, offset - s.starts[line-1] + 1
}
