package survey_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"testlint/analyzers"
	"testlint/analyzers/effects"
	"testlint/cmd/testlint/internal/driver"
	"testlint/cmd/testlint/internal/survey"
)

func effect(kind effects.Kind, certainty effects.Certainty, seam string) effects.Effect {
	e := effects.Effect{Kind: kind, Certainty: certainty, Seam: seam, Trace: []analyzers.Step{{Function: "os.Open"}}}
	if seam != "" {
		e.Trace = append([]analyzers.Step{{Function: seam, File: "shop.go", Line: 7, Seam: true}}, e.Trace...)
	}
	return e
}

func function(name string, reaches ...effects.Effect) effects.Test {
	return effects.Test{Name: name, Runner: name, File: "shop_test.go", Line: 3, Effects: reaches}
}

func half(path string, report effects.Report) driver.Package[effects.Report] {
	return driver.Package[effects.Report]{Path: path, Dir: path, Result: report}
}

func shop() *survey.Survey {
	post, save := effect(effects.Net, effects.Likely, "Post"), effect(effects.Write, effects.Likely, "Save")
	live, method := function("TestLive", save), function("Suite.TestPure")
	live.Integration, method.Runner = true, "TestSuite"
	return survey.New(&driver.Outcome[effects.Report]{Packages: []driver.Package[effects.Report]{
		half("example.com/shop", effects.Report{Tests: []effects.Test{
			function("TestPure"),
			function("TestTemp", effect(effects.WriteTemp, effects.Likely, "Save")),
			function("TestMaybe", effect(effects.Exec, effects.Possible, "Run"), effect(effects.Unknown, effects.Possible, "")),
			function("TestBoth", save, post),
			function("TestSleeps", save, effect(effects.Sleep, effects.Likely, "")),
			live, method,
		}}),
		half("example.com/shop", effects.Report{Tests: []effects.Test{function("TestSuite", post)}}),
		half("example.com/shop/db", effects.Report{
			Tests:  []effects.Test{function("TestQuery")},
			SetUps: []effects.Test{{Name: "init"}, {Name: "TestMain", Effects: []effects.Effect{effect(effects.Exec, effects.Likely, "Start")}}},
		}),
	}})
}

func text(t *testing.T, s *survey.Survey, chains bool) string {
	t.Helper()
	var out strings.Builder
	if err := s.Text(&out, chains); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextJudgesTestsAndRanksSeams(t *testing.T) {
	const want = `example.com/shop
  pure       TestPure
  contained  TestTemp: fs-write:temp
  uncertain  TestMaybe: possibly exec, unknown
  escaping   TestBoth: fs-write in Save, net in Post
  escaping   TestSleeps: fs-write in Save, sleep
  escaping   TestLive [integration]: fs-write in Save
  escaping   Suite.TestPure: needs TestSuite (net in Post)
  escaping   TestSuite: net in Post

example.com/shop/db
  escaping   TestMain [set-up]: exec in Start
  escaping   TestQuery: needs TestMain (exec in Start)

Seams, by the unit tests that a fake there would free:
  frees  reaches  function  effects   place
      2        3  Post      net       shop.go:7
      1        1  Start     exec      shop.go:7
      0        2  Save      fs-write  shop.go:7
`
	if got := text(t, shop(), false); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	if got, want := shop().Summary(), "9 tests: 1 pure, 1 contained, 1 uncertain, 6 escaping"; got != want {
		t.Errorf("Summary() = %q, want %q", got, want)
	}
}

func TestChainsOfARunnersTests(t *testing.T) {
	s := shop()
	s.Keep(regexp.MustCompile("^TestSuite$"))
	got := text(t, s, true)
	for _, want := range []string{"Suite.TestPure", "net, likely\n", "shop.go:7   <- fake this\n"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from:\n%s", want, got)
		}
	}
	if strings.Contains(got, "TestBoth") || strings.Contains(got, "shop/db") {
		t.Errorf("other tests are listed:\n%s", got)
	}
}

func TestJSONKeepsSetUpsApartAndHasNoNull(t *testing.T) {
	var out strings.Builder
	if err := shop().JSON(&out); err != nil {
		t.Fatal(err)
	}
	var got struct{ Tests, SetUps, Seams []json.RawMessage }
	if err := json.Unmarshal([]byte(out.String()), &got); err != nil {
		t.Fatal(err)
	}
	if len(got.Tests) != 9 || len(got.SetUps) != 1 || len(got.Seams) != 3 || strings.Contains(out.String(), "null") {
		t.Errorf("want 9 tests, 1 set-up, 3 seams and no null in:\n%s", &out)
	}
}
