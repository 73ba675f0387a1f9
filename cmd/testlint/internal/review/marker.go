package review

import (
	"crypto/sha256"
	"fmt"
	"regexp"
)

// A marker is the hidden first line of a comment, by which later runs know it.
// Only that line counts, and no text from the source comes before it.
type marker struct {
	kind       markerKind
	scope, key string // digests
}

type markerKind string

const (
	findingMarker markerKind = "finding"
	mendedMarker  markerKind = "mended"
	summaryMarker markerKind = "summary"
)

var markerLine = regexp.MustCompile(`\A<!-- testlint (\w+) (\w+):(\w*) -->\r?\n`)

func (m marker) String() string {
	return fmt.Sprintf("<!-- testlint %s %s:%s -->\n", m.kind, m.scope, m.key)
}

// readMarker returns the zero marker for a comment that has none.
func readMarker(body string) marker {
	if m := markerLine.FindStringSubmatch(body); m != nil {
		return marker{markerKind(m[1]), m[2], m[3]}
	}
	return marker{}
}

func withoutMarker(body string) string { return markerLine.ReplaceAllString(body, "") }

func digest(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }
