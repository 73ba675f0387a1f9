//go:build integration

package survey_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"testlint/analyzers/effects"
	"testlint/cmd/testlint/internal/driver"
	"testlint/cmd/testlint/internal/survey"
)

// A tab shows a report in Chromium. The test fails if the page throws, breaks its policy or requests anything.
type tab struct {
	t   testing.TB
	ctx context.Context
	url string
}

func open(t testing.TB, s *survey.Survey) tab {
	t.Helper()
	var page bytes.Buffer
	file := filepath.Join(t.TempDir(), "report.html")
	if err := errors.Join(s.HTML(&page), os.WriteFile(file, page.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium), chromedp.DisableGPU, chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)

	b := tab{t, ctx, "file://" + filepath.ToSlash(file)}
	b.watch()
	b.do(chromedp.Navigate(b.url))
	return b
}

func (b tab) watch() {
	var (
		mu       sync.Mutex
		troubles []string
		loads    int
	)
	if err := chromedp.Listen(b.ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			troubles = append(troubles, e.ExceptionDetails.Text+" "+e.ExceptionDetails.Exception.Description)
		case *log.EventEntryAdded:
			troubles = append(troubles, e.Entry.Text)
		case *network.EventRequestWillBeSent:
			if loads++; e.Request.URL != b.url {
				troubles = append(troubles, "request for "+e.Request.URL)
			}
		}
	}); err != nil {
		b.t.Fatal(err)
	}
	b.t.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		if len(troubles) > 0 || loads == 0 {
			b.t.Errorf("%d requests seen; troubles: %q", loads, troubles)
		}
	})
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

func (b tab) press(keys ...string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(strings.Join(keys, "")))
}

// toSearch presses the slash as one event. KeyEvent would type it even after the page has handled it.
func (b tab) toSearch() {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "/", Text: "/"}); err != nil {
		b.t.Fatal(err)
	}
}

// texts returns the text of each visible element that matches a selector.
func (b tab) texts(selector string) []string {
	b.t.Helper()
	texts, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](fmt.Sprintf(
		"[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility()).map((e) => e.textContent)", selector)))
	if err != nil {
		b.t.Fatal(err)
	}
	return texts
}

func (b tab) expect(selector string, want ...string) {
	b.t.Helper()
	if got := b.texts(selector); !slices.Equal(got, want) {
		b.t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

const names = "#tests summary code"

func TestPageWorksByKeyboard(t *testing.T) {
	b := open(t, shop())
	b.expect("#verdicts strong", "111%", "111%", "111%", "667%")
	b.expect("#seams code", "Post", "Start", "Save")
	b.expect("#packages .clip", "example.com/shop", "db")
	b.expect("#incomplete")

	b.press(kb.Tab, kb.Tab, kb.Enter) // the second verdict
	b.expect(names, "TestTemp")
	b.press(kb.Enter, kb.Tab, kb.Tab, kb.Tab, " ") // off again, and on to the first seam
	b.expect(names, "TestBoth", "Suite.TestPure", "TestSuite")
	b.press(" ", kb.Tab, kb.Tab, kb.Tab, kb.Tab, kb.Enter) // the second package
	b.expect(names, "TestQuery")
	b.toSearch()
	b.press(kb.Tab, kb.Tab, kb.Tab, kb.Enter) // "Clear", which returns to the search
	b.expect("#matches", "9 of 9")

	b.press("SAVE")
	b.expect(names, "TestBoth", "TestSleeps", "TestLive", "TestTemp")
	b.press(kb.Tab, kb.ArrowDown, kb.ArrowDown) // the effect fs-write
	b.expect(names, "TestBoth", "TestSleeps", "TestLive")
	b.press(kb.Tab, kb.End) // integration tests
	b.expect(names, "TestLive")
	b.press(kb.Tab, kb.Enter)
	b.expect(".chains li", "Saveshop.go:7fake this", "os.Open")
}

func TestHostileTextStaysText(t *testing.T) {
	hostile := []string{
		`</script><script>throw "ran"</script>`, `<img src="missing.png" onerror="throw 'ran'">`, `<!--<script>`,
		`" autofocus onfocus="throw 'ran'`, `{{data}}/*{{script}}*/`, "${`}&amp;", "__proto__", strings.Repeat("long", 5000),
	}
	outcome := &driver.Outcome[effects.Report]{Problems: []error{errors.New("broken")}}
	for _, text := range hostile {
		test := function(text, effect(effects.Net, effects.Likely, text))
		test.File = text
		outcome.Packages = append(outcome.Packages, half(text, effects.Report{Tests: []effects.Test{test}}))
	}
	outcome.Packages = append(outcome.Packages, half("z", effects.Report{Tests: []effects.Test{function("a\u202eb\x00\n")}}))

	b := open(t, survey.New(outcome))
	b.expect(names, append(slices.Clone(hostile), `a\u202eb\x00\n`)...)
	b.expect("#packages .clip", hostile...)
	b.expect("#seams code", slices.Sorted(slices.Values(hostile))...)
	b.toSearch()
	b.press(kb.Tab, kb.Tab, strings.Repeat(kb.Tab+kb.Enter, len(hostile)))
	b.expect(".chains .seam code", hostile...)
	if len(b.texts("#incomplete")) != 1 {
		t.Error("the page does not say that it is incomplete")
	}
	if fits, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("document.documentElement.scrollWidth <= innerWidth")); !fits {
		t.Errorf("a long name widens the page (%v)", err)
	}
}

func TestEmptyReport(t *testing.T) {
	open(t, survey.New(&driver.Outcome[effects.Report]{})).expect("#matches", "0 of 0")
}

func large() *survey.Survey {
	outcome := &driver.Outcome[effects.Report]{}
	for p := range 500 {
		var report effects.Report
		for i := 20 * p; i < 20*p+20; i++ {
			report.Tests = append(report.Tests, function(fmt.Sprintf("Test%05d", i),
				effect(effects.Net, effects.Likely, fmt.Sprint("Seam", i%700)), effect(effects.ReadTemp, effects.Possible, "")))
		}
		outcome.Packages = append(outcome.Packages, half(fmt.Sprint("example.com/shop/p", p), report))
	}
	return survey.New(outcome)
}

func TestTenThousandTestsAreDrawnAPartAtATime(t *testing.T) {
	b := open(t, large())
	b.expect("#matches", "10,000 of 10,000")
	if n := len(b.texts("body *")); n > 2000 {
		t.Errorf("the page starts with %d elements", n)
	}
	b.do(chromedp.Focus("#more-tests"))
	b.press(kb.Enter)
	b.expect(":focus code", "Test00100")
	b.toSearch()
	b.press("test09999")
	b.expect(names, "Test09999")
}

func BenchmarkTenThousandTests(b *testing.B) {
	page := open(b, large())
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			page.do(chromedp.Reload())
		}
	})
	b.Run("keystroke", func(b *testing.B) {
		page.toSearch()
		for i := 0; b.Loop(); i++ {
			page.press([]string{"9", kb.Backspace}[i%2])
		}
	})
}
