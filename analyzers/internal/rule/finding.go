package rule

// A Finding is a diagnostic that outlived the directives, as plain data that needs no file set.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	Help     string   `json:"help"`

	// File is absolute. Columns count bytes from 1, and the end is exclusive.
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`

	Package     string `json:"package"`     // the import path, without a _test suffix
	Test        string `json:"test"`        // empty if it is about a file or a shared helper
	Cause       string `json:"cause"`       // equal among findings that one change would mend
	Fingerprint string `json:"fingerprint"` // survives moved lines and another checkout
	Trace       []Step `json:"trace"`
	Fix         *Fix   `json:"fix,omitempty"`
}

// Joint reports whether the finding only carries one file's part of a fix to several.
// It is not a finding to show: no driver but testlint --fix can apply it.
func (f Finding) Joint() bool { return f.Fix != nil && len(f.Fix.With) > 0 }

// A Step is one function of a call chain, with the line where it calls the next.
type Step struct {
	Function string `json:"function"`
	// File is absolute in the test's own module, import/path/name.go in
	// another, and empty in the standard library.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	Seam bool   `json:"seam,omitempty"` // this is the function to fake
}

// A Fix mends a finding, by edits to its file.
type Fix struct {
	Message string `json:"message"`
	Edits   []Edit `json:"edits"`
	// With names the directory's other files whose fixes must be applied together with this one.
	With []string `json:"with,omitempty"`
}

// An Edit replaces the bytes from Start up to End.
type Edit struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}
