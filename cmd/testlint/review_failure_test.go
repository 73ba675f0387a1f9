//testlint:effects exec,fs-read,fs-write

package main_test

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"testlint/cmd/testlint/internal/clitest"
	"testlint/cmd/testlint/internal/forge/forgetest"
)

func TestReviewOutlastsPassingFaults(t *testing.T) {
	t.Parallel()
	after := http.Header{"Retry-After": {"1"}}
	spent := http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {"1"}}
	for name, c := range map[string]struct {
		fault forgetest.Fault
		waits bool
	}{
		"429":                  {forgetest.Fault{Method: "POST", Status: 429, Header: after}, true},
		"403 with Retry-After": {forgetest.Fault{Method: "POST", Status: 403, Header: after}, true},
		"403 with a reset":     {forgetest.Fault{Status: 403, Header: spent, Body: `{"message": "API rate limit exceeded"}`}, true},
		"GraphQL's limit":      {forgetest.Fault{Method: "POST", Status: 200, Header: spent, Body: `{"errors":[{"type":"RATE_LIMITED"}]}`}, true},
		"500 on a read":        {forgetest.Fault{Status: 500}, false},
		"502 after a write":    {forgetest.Fault{Status: 502, Lands: true}, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			onEachForge(t, func(t *testing.T, j *job) {
				j.Write("a_test.go", emptyTests("A", "B"))
				j.push()
				j.forge.Faults = []forgetest.Fault{c.fault}
				stderr := j.review(1).Stderr
				if len(j.forge.Faults) > 0 || len(j.forge.Notes) != 2 || strings.Contains(stderr, "waiting 1s") != c.waits {
					t.Errorf("%d faults left, %d notes:\n%s", len(j.forge.Faults), len(j.forge.Notes), stderr)
				}
			})
		})
	}
}

func TestReviewSaysWhatToDo(t *testing.T) {
	t.Parallel()
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("followed a redirect") }))
	t.Cleanup(elsewhere.Close)
	const wrongToken = "expired-token-of-the-bot"
	tomorrow := fmt.Sprint(time.Now().Add(24 * time.Hour).Unix())
	onEachForge(t, func(t *testing.T, j *job) {
		j.Write("a_test.go", emptyTests("A"))
		j.push()
		env := j.Env
		for advice, c := range map[string]struct {
			env   []string
			fault forgetest.Fault
		}{
			"no token: set GIT":       {env: []string{"GITHUB_TOKEN=", "GITLAB_TOKEN="}},
			"rejects the token":       {env: []string{"GITHUB_TOKEN=" + wrongToken, "GITLAB_TOKEN=" + wrongToken + "\n"}},
			"request does not exist":  {env: []string{"GITHUB_REPOSITORY=acme/other", "CI_MERGE_REQUEST_IID=6"}},
			"pull or merge request":   {env: []string{"GITHUB_EVENT_PATH=", "CI_MERGE_REQUEST_IID="}},
			"--dry-run":               {env: []string{"GITHUB_ACTIONS=", "GITLAB_CI="}},
			"lacks a right":           {fault: forgetest.Fault{Status: 403}},
			"check the API's URL":     {fault: forgetest.Fault{Status: 307, Header: http.Header{"Location": {elsewhere.URL}}}},
			"run the job again later": {fault: forgetest.Fault{Status: 429, Header: http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {tomorrow}}}},
		} {
			j.Env, j.forge.Faults = append(env, c.env...), nil //nolint:gocritic // Each case starts from the same environment.
			if c.fault.Status != 0 {
				j.forge.Faults = []forgetest.Fault{c.fault}
			}
			r := j.reviewAgain(2)
			wantText(t, r.Stderr, advice)
			if strings.Contains(r.Stdout+r.Stderr, "token-of-the-bot") {
				t.Errorf("printed the token:\n%s", r.Stderr)
			}
		}

		j.Env, j.forge.Faults = env, nil
		commitAll(t, j.Project)
		wantText(t, j.reviewAgain(2).Stderr, "check out the head")
	})
}

func TestReviewOfAForkAnnotates(t *testing.T) {
	t.Parallel()
	j := newJob(t, forgetest.GitHub)
	j.forge.ReadOnly = true
	j.Write("sub/a_test.go", emptyTests("A"))
	j.push()
	j.Dir = filepath.Join(j.Dir, "sub")
	r := j.reviewAgain(1)
	wantText(t, r.Stdout, "::warning ", "file=sub/a_test.go", "TestA")
	wantText(t, r.Stderr, "cannot comment")
}

func TestReviewOnGitLabNeedsToWrite(t *testing.T) {
	t.Parallel()
	j := newJob(t, forgetest.GitLab)
	j.forge.ReadOnly = true
	j.Write("a_test.go", emptyTests("A"))
	j.push()
	wantText(t, j.reviewAgain(2).Stderr, "the scope api")
}

func TestReviewKeepsTheTokenAndRunsNoneOfTheChange(t *testing.T) {
	t.Parallel()
	j := newJob(t, forgetest.GitHub)
	spies := clitest.NewProject(t, "")
	ran := filepath.Join(spies.Dir, "ran")
	j.Write("a_test.go", emptyTests("A"))
	j.Write("init.go", fmt.Sprintf("package shop\n\nimport \"os\"\n\n//go:generate mkdir %s\nfunc init() { os.Mkdir(%[1]q, 0o700) }\n", ran))
	j.push()
	programs := []string{"go", "git"}
	for _, name := range programs {
		program, err := exec.LookPath(name)
		if err != nil {
			t.Fatal(err)
		}
		// Another process makes the copy to run: a parallel fork may still hold our own file open.
		spies.Write("script", fmt.Sprintf("#!/bin/sh\nenv >>\"$0.env\"\nexec %q \"$@\"\n", program))
		spies.Exec("install", "script", name)
	}
	j.Env = append(j.Env, "PATH="+spies.Dir+string(os.PathListSeparator)+os.Getenv("PATH"), "INPUT_TOKEN="+forgetest.Token)
	j.review(1)

	for _, name := range programs {
		if env, err := os.ReadFile(filepath.Join(spies.Dir, name+".env")); err != nil || strings.Contains(string(env), forgetest.Token) {
			t.Errorf("%s did not run (%v), or got the token", name, err)
		}
	}
	if _, err := os.Stat(ran); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the change's code ran: %v", err)
	}
}
