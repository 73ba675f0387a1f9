package format

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"testlint/analyzers"
)

// GitHub prints the workflow commands that make annotations in GitHub Actions.
func GitHub(w io.Writer, run Run) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	out, files := bufio.NewWriter(w), sources{}
	for _, f := range run.Findings {
		level := "warning"
		if f.Severity == analyzers.Hint {
			level = "notice"
		}
		fmt.Fprintf(out, "::%s file=%s,line=%d,endLine=%d", level, property.Replace(fromRoot(f.File)), f.Line, f.EndLine)
		if src := files.of(f.File); f.Line == f.EndLine { // An annotation of several lines may have no columns.
			fmt.Fprintf(out, ",col=%d,endColumn=%d", src.characterColumn(f.Line, f.Column), src.characterColumn(f.Line, f.EndColumn))
		}
		fmt.Fprintf(out, ",title=testlint (%s)::%s\n", f.Rule, data.Replace(describe(f)))
	}
	return out.Flush()
}
