package survey

import (
	"crypto/sha256"
	_ "embed" // for the page's parts
	"encoding/base64"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"testlint/analyzers"
	"testlint/analyzers/effects"
	"testlint/cmd/testlint/internal/format"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageCSS string
	//go:embed page/page.js
	pageJS string
)

// HTML prints one self-contained page. Users' text enters it only as JSON, in which
// every < is escaped, and the script puts it only into text nodes.
func (s *Survey) HTML(w io.Writer) error {
	data, err := json.Marshal(s.page())
	if err != nil {
		return err
	}
	_, err = strings.NewReplacer(
		"{{policy}}", "default-src 'none'; style-src "+hashSource(pageCSS)+"; script-src "+hashSource(pageJS),
		"/*{{style}}*/", pageCSS, "/*{{script}}*/", pageJS, "{{data}}", string(data),
	).WriteString(w, pageHTML)
	return err
}

// hashSource names inline code in a content security policy. Browsers hash it with LF, however git checked it out.
func hashSource(code string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(code, "\r\n", "\n")))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// page is what page.js reads. Numbers index its lists, since chains repeat the same few steps.
type page struct {
	Incomplete bool           `json:"incomplete"`
	Kinds      []effects.Kind `json:"kinds"`
	Packages   []string       `json:"packages,omitempty"`
	Tests      []pageTest     `json:"tests,omitempty"`
	Seams      []pageSeam     `json:"seams,omitempty"`
	Effects    []pageEffect   `json:"effects,omitempty"`
	Steps      []pageStep     `json:"steps,omitempty"`

	stepIndex   map[analyzers.Step]int
	effectIndex map[*Test][]int
}

type pageTest struct {
	Name        string  `json:"name"`
	Package     int     `json:"package"`
	Place       string  `json:"place"`
	Verdict     Verdict `json:"verdict"`
	Integration bool    `json:"integration,omitempty"`
	Effects     []int   `json:"effects,omitempty"` // its own, then those of what it needs
}

type pageEffect struct {
	Kind      effects.Kind      `json:"kind"`
	Certainty effects.Certainty `json:"certainty"`
	Verdict   Verdict           `json:"verdict"`
	Owner     string            `json:"owner"` // the test or set-up that has it
	Steps     []int             `json:"steps,omitempty"`
}

type pageStep struct {
	Function string `json:"name"`
	Place    string `json:"place"`
	Seam     bool   `json:"seam,omitempty"`
}

type pageSeam struct {
	Name  string `json:"name"`
	Place string `json:"place"`
	Kinds string `json:"kinds"`
	Frees int    `json:"frees"`
	Tests []int  `json:"tests"`
}

func (s *Survey) page() *page {
	p := &page{Incomplete: s.Incomplete, Kinds: effects.Kinds(), stepIndex: map[analyzers.Step]int{}, effectIndex: map[*Test][]int{}}
	testIndex := map[*Test]int{}
	for i, pkg := range s.Packages {
		p.Packages = append(p.Packages, format.Harmless(pkg.Path))
		for _, t := range pkg.Tests {
			all := slices.Clone(p.effectsOf(t))
			for _, needed := range t.Needs {
				all = append(all, p.effectsOf(needed)...)
			}
			testIndex[t] = len(p.Tests)
			p.Tests = append(p.Tests, pageTest{format.Harmless(t.Name), i, describePlace(t.File, t.Line), t.Verdict(), t.Integration, all})
		}
	}
	for _, seam := range s.Seams() {
		entry := pageSeam{Name: format.Harmless(seam.Step.Function), Place: describePlace(seam.Step.File, seam.Step.Line), Kinds: seam.kinds(), Frees: seam.Frees}
		for _, t := range seam.Reaches {
			entry.Tests = append(entry.Tests, testIndex[t])
		}
		p.Seams = append(p.Seams, entry)
	}
	return p
}

func (p *page) effectsOf(t *Test) []int {
	if p.effectIndex[t] == nil {
		for _, e := range t.Effects {
			entry := pageEffect{Kind: e.Kind, Certainty: e.Certainty, Verdict: VerdictOf(e), Owner: format.Harmless(t.Name)}
			for _, step := range e.Trace {
				entry.Steps = append(entry.Steps, p.step(step))
			}
			p.effectIndex[t], p.Effects = append(p.effectIndex[t], len(p.Effects)), append(p.Effects, entry)
		}
	}
	return p.effectIndex[t]
}

func (p *page) step(step analyzers.Step) int {
	if _, ok := p.stepIndex[step]; !ok {
		p.stepIndex[step] = len(p.Steps)
		p.Steps = append(p.Steps, pageStep{format.Harmless(step.Function), describePlace(step.File, step.Line), step.Seam})
	}
	return p.stepIndex[step]
}
