package format

import (
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"testlint/analyzers"
)

// The part of SARIF 2.1.0 that findings need.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifInvocation struct {
		Successful bool `json:"executionSuccessful"`
	}
	sarifRule struct {
		ID       string    `json:"id"`
		Short    sarifText `json:"shortDescription"`
		Full     sarifText `json:"fullDescription"`
		Help     sarifText `json:"help"`
		Defaults struct {
			Level string `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifText struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifResult struct {
		RuleID       string            `json:"ruleId"`
		RuleIndex    int               `json:"ruleIndex"`
		Level        string            `json:"level"`
		Message      sarifText         `json:"message"`
		Locations    []sarifLocation   `json:"locations"`
		Fingerprints map[string]string `json:"partialFingerprints"`
		CodeFlows    []sarifCodeFlow   `json:"codeFlows,omitempty"`
	}
	sarifLocation struct {
		Physical sarifPhysical `json:"physicalLocation"`
		Message  sarifText     `json:"message,omitzero"`
	}
	sarifPhysical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region"`
	}
	sarifArtifact struct {
		URI  string `json:"uri"`
		Base string `json:"uriBaseId"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn,omitempty"`
		EndLine     int `json:"endLine,omitempty"`
		EndColumn   int `json:"endColumn,omitempty"`
	}
	sarifCodeFlow struct {
		Threads []sarifThreadFlow `json:"threadFlows"`
	}
	sarifThreadFlow struct {
		Steps []sarifStep `json:"locations"`
	}
	sarifStep struct {
		Location sarifLocation `json:"location"`
	}
)

// SARIF prints a SARIF 2.1.0 log, with call chains as code flows.
func SARIF(w io.Writer, run Run) error {
	out := sarifRun{Invocations: []sarifInvocation{{!run.Incomplete}}, ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	driver := sarifDriver{Name: "testlint", Version: run.Version}
	index := map[string]int{}
	for i, r := range analyzers.Rules() {
		rule := sarifRule{ID: r.ID, Short: sarifText{Text: r.Summary}, Full: sarifText{Text: r.Summary}, Help: sarifText{r.Why, r.Page()}}
		rule.Defaults.Level = sarifLevel(r.Severity == analyzers.Hint)
		driver.Rules, index[r.ID] = append(driver.Rules, rule), i
	}
	out.Tool.Driver = driver

	files := sources{}
	for _, f := range run.Findings {
		src := files.of(f.File)
		at := sarifPlace(f.File, sarifRegion{f.Line, src.characterColumn(f.Line, f.Column), f.EndLine, src.characterColumn(f.EndLine, f.EndColumn)})
		out.Results = append(out.Results, sarifResult{
			RuleID: f.Rule, RuleIndex: index[f.Rule], Level: sarifLevel(f.Severity == analyzers.Hint),
			Message: sarifMessage(describe(f)), Locations: []sarifLocation{{Physical: at}},
			Fingerprints: map[string]string{"testlint/v1": f.Fingerprint}, CodeFlows: sarifFlows(at, f.Trace),
		})
	}
	return Encode(w, sarifLog{
		Schema:  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		Version: "2.1.0", Runs: []sarifRun{out},
	})
}

func sarifLevel(hint bool) string {
	if hint {
		return "note"
	}
	return "warning"
}

func sarifPlace(file string, region sarifRegion) sarifPhysical {
	return sarifPhysical{sarifArtifact{(&url.URL{Path: fromRoot(file)}).String(), "%SRCROOT%"}, region}
}

// sarifMessage keeps users' text from being read as a link (§3.11.6) or a placeholder (§3.11.5).
func sarifMessage(text string) sarifText {
	return sarifText{Text: strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace(text)}
}

// sarifFlows puts each function of a chain at the line that calls it. Viewers can show only
// the repository's files, so functions that are called from elsewhere join the last such step.
func sarifFlows(start sarifPhysical, trace []analyzers.Step) []sarifCodeFlow {
	if len(trace) == 0 {
		return nil
	}
	var (
		steps  []sarifStep
		called []string
	)
	at := start
	for i, step := range trace {
		called = append(called, step.Function)
		if last := i == len(trace)-1; last || filepath.IsAbs(step.File) {
			steps = append(steps, sarifStep{sarifLocation{at, sarifMessage("calls " + Harmless(strings.Join(called, " → ")))}})
			at, called = sarifPlace(step.File, sarifRegion{StartLine: max(step.Line, 1)}), nil
		}
	}
	return []sarifCodeFlow{{[]sarifThreadFlow{{steps}}}}
}
