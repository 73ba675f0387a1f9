//go:build integration

//testlint:effects exec,fs-read,fs-write

package main_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/validator"
	"go.yaml.in/yaml/v3"

	"testlint/cmd/testlint/internal/clitest"
	"testlint/cmd/testlint/internal/forge/forgetest"
)

// description returns a file that .ci/run fetches, and names in a variable.
func description(t *testing.T, variable string) []byte {
	t.Helper()
	content, err := os.ReadFile(os.Getenv(variable))
	if err != nil {
		t.Fatalf("set %s as .ci/run does: %v", variable, err)
	}
	return content
}

func TestGitHubRequestsFollowThePublishedDescriptions(t *testing.T) {
	t.Parallel()
	rest, err := openapi3.NewLoader().LoadFromData(description(t, "GITHUB_OPENAPI"))
	if err != nil {
		t.Fatal(err)
	}
	schema, err := gqlparser.LoadSchema(&ast.Source{Input: string(description(t, "GITHUB_GRAPHQL_SCHEMA"))})
	if err != nil {
		t.Fatal(err)
	}
	routes := map[string]bool{}
	for _, scenario := range []func(*testing.T, *job){followRequest, suggestFix} {
		j := newJob(t, forgetest.GitHub)
		j.forge.Inspect = func(r *http.Request, body []byte) {
			routes[r.Pattern] = true
			if r.URL.Path == "/api/graphql" {
				checkGraphQL(t, schema, body)
			} else {
				checkREST(t, rest, r, body)
			}
		}
		scenario(t, j)
	}
	if len(routes) != 7 {
		t.Errorf("checked %v, want all 7 routes", routes)
	}
}

func checkREST(t *testing.T, rest *openapi3.T, r *http.Request, body []byte) {
	_, path, _ := strings.Cut(r.Pattern, "/api/v3")
	path = strings.NewReplacer("acme/shop", "{owner}/{repo}", "pulls/5", "pulls/{pull_number}", "issues/5", "issues/{issue_number}", "{id}", "{comment_id}").Replace(path)
	item := rest.Paths.Value(path)
	if item == nil || item.GetOperation(r.Method) == nil {
		t.Errorf("GitHub has no %s %s", r.Method, path)
		return
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	if err := openapi3filter.ValidateRequest(r.Context(), &openapi3filter.RequestValidationInput{
		Request:    r,
		Route:      &routers.Route{Spec: rest, Path: path, PathItem: item, Method: r.Method, Operation: item.GetOperation(r.Method)},
		PathParams: map[string]string{"owner": "acme", "repo": "shop", "pull_number": "5", "issue_number": "5", "comment_id": r.PathValue("id")},
		Options:    &openapi3filter.Options{SkipSettingDefaults: true},
	}); err != nil {
		t.Errorf("%s %s: %v", r.Method, path, err)
	}
}

func checkGraphQL(t *testing.T, schema *ast.Schema, body []byte) {
	var request struct {
		Query     string
		Variables map[string]any
	}
	if err := json.Unmarshal(body, &request); err != nil {
		t.Error(err)
	} else if query, errs := gqlparser.LoadQueryWithRules(schema, request.Query, nil); errs != nil {
		t.Errorf("%v in\n%s", errs, request.Query)
	} else if _, err := validator.VariableValues(schema, query.Operations[0], request.Variables); err != nil {
		t.Errorf("%v in\n%s", err, body)
	}
}

func TestActionPassesActionlint(t *testing.T) {
	t.Parallel()
	p := clitest.NewProject(t, "")
	git(t, p, "init", "-q")
	p.Write("action/action.yml", readRepositoryFile(t, "action.yml"))
	// Actionlint reads an action's definition only if it is local.
	workflow := strings.Replace(snippet(t, "review.md", "yaml", 0), "OWNER/testlint@main", "./action", 1)
	p.Write(".github/workflows/testlint.yml", workflow)
	shell(t, p, 0, "actionlint")
	p.Write(".github/workflows/testlint.yml", strings.Replace(workflow, "args:", "argz:", 1))
	wantText(t, shell(t, p, 1, "actionlint"), `"argz" is not defined`)
}

func TestActionsStepsPostAReview(t *testing.T) {
	t.Parallel()
	var action struct {
		Runs struct {
			Steps []struct {
				Run string
				Env map[string]string
			}
		}
	}
	if err := yaml.Unmarshal([]byte(readRepositoryFile(t, "action.yml")), &action); err != nil {
		t.Fatal(err)
	}
	root, err := filepath.Abs(repositoryRoot)
	if err != nil {
		t.Fatal(err)
	}
	j := newJob(t, forgetest.GitHub)
	withoutTestlint(j.Project)
	j.Write("a_test.go", emptyTests("A"))
	j.push()
	jobEnv := append(j.Env, "GITHUB_TOKEN=", "GITHUB_ACTION_PATH="+root, "RUNNER_TEMP="+t.TempDir()) //nolint:gocritic // j.Env is replaced below.
	runStep := func(n, status int, args, fail string) {
		t.Helper()
		inputs := strings.NewReplacer("${{ inputs.token }}", forgetest.Token, "${{ inputs.args }}", args, "${{ inputs.fail-on-findings }}", fail)
		j.Env = jobEnv
		for name, value := range action.Runs.Steps[n].Env {
			j.Env = append(j.Env, name+"="+inputs.Replace(value))
		}
		shell(t, j.Project, status, action.Runs.Steps[n].Run)
	}
	runStep(0, 0, "", "false")
	runStep(1, 0, "", "false")
	j.note("TestA")
	runStep(1, 1, "--tags db\n./...\n", "true")
	runStep(1, 2, "--tags db\n--no-such-flag", "false")
}

func TestGitLabJobPostsAReview(t *testing.T) {
	t.Parallel()
	var pipeline struct{ Testlint struct{ Script []string } }
	if err := yaml.Unmarshal([]byte(snippet(t, "review.md", "yaml", 1)), &pipeline); err != nil {
		t.Fatal(err)
	}
	url, _ := published(t)
	j := newJob(t, forgetest.GitLab)
	withoutTestlint(j.Project)
	j.Write("a_test.go", emptyTests("A"))
	j.push()
	commitAll(t, j.Project) // as the merge commit of a merged results pipeline
	j.Env = append(j.Env, "TESTLINT_REPOSITORY="+url, "CI_MERGE_REQUEST_SOURCE_BRANCH_SHA="+j.forge.Head, "TMPDIR="+t.TempDir())
	shell(t, j.Project, 1, strings.Join(pipeline.Testlint.Script, "\n"))
	j.note("TestA")
}
