package format

import (
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"testlint/analyzers"
)

// SARIF prints a SARIF 2.1.0 log, with call chains as code flows.
func SARIF(w io.Writer, run Run) error {
	driver := sarif.NewToolComponent().WithName("testlint").WithVersion(run.Version)
	out := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(driver)).WithColumnKind("unicodeCodePoints").
		AddInvocation(sarif.NewInvocation().WithExecutionSuccessful(!run.Incomplete))
	for _, r := range analyzers.Rules() {
		summary := sarif.NewMultiformatMessageString().WithText(r.Summary)
		driver.AddRule(sarif.NewRule(r.ID).WithShortDescription(summary).WithFullDescription(summary).
			WithHelp(sarif.NewMultiformatMessageString().WithText(r.Why).WithMarkdown(r.Page())).
			WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(sarifLevel(r.Severity == analyzers.Hint))))
	}

	files := sources{}
	for _, f := range run.Findings {
		src := files.of(f.File)
		at := sarifPlace(f.File, sarif.NewSimpleRegion(f.Line, f.EndLine).
			WithStartColumn(src.characterColumn(f.Line, f.Column)).WithEndColumn(src.characterColumn(f.EndLine, f.EndColumn)))
		result := sarif.NewRuleResult(f.Rule).WithRuleIndex(out.GetRuleIndex(f.Rule)).WithLevel(sarifLevel(f.Severity == analyzers.Hint)).
			WithMessage(sarifMessage(describe(f))).AddLocation(sarif.NewLocationWithPhysicalLocation(at)).
			WithPartialFingerprints(map[string]string{"testlint/v1": f.Fingerprint})
		if len(f.Trace) > 0 {
			result.AddCodeFlow(sarifFlow(at, f.Trace))
		}
		out.AddResult(result)
	}
	return Encode(w, sarif.NewReport().AddRun(out))
}

func sarifLevel(hint bool) string {
	if hint {
		return sarif.LevelNote
	}
	return sarif.LevelWarning
}

func sarifPlace(file string, region *sarif.Region) *sarif.PhysicalLocation {
	artifact := sarif.NewSimpleArtifactLocation((&url.URL{Path: fromRoot(file)}).String()).WithURIBaseID("%SRCROOT%")
	return sarif.NewPhysicalLocation().WithArtifactLocation(artifact).WithRegion(region)
}

// sarifMessage keeps users' text from being read as a link (§3.11.6) or a placeholder (§3.11.5).
func sarifMessage(text string) *sarif.Message {
	return sarif.NewTextMessage(strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace(text))
}

// sarifFlow puts each function of a chain at the line that calls it. Viewers can show only
// the repository's files, so functions that are called from elsewhere join the last such step.
func sarifFlow(at *sarif.PhysicalLocation, trace []analyzers.Step) *sarif.CodeFlow {
	thread := sarif.NewThreadFlow()
	var called []string
	for i, step := range trace {
		called = append(called, step.Function)
		if last := i == len(trace)-1; last || filepath.IsAbs(step.File) {
			message := sarifMessage("calls " + Harmless(strings.Join(called, " → ")))
			thread.AddLocation(sarif.NewThreadFlowLocation().WithLocation(sarif.NewLocationWithPhysicalLocation(at).WithMessage(message)))
			at, called = sarifPlace(step.File, sarif.NewRegion().WithStartLine(max(step.Line, 1))), nil
		}
	}
	return sarif.NewCodeFlow().AddThreadFlow(thread)
}
