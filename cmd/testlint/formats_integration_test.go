//go:build integration

//testlint:effects exec,fs-write

package main_test

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"testlint/cmd/testlint/internal/clitest"
)

// formatsProject has a hint, a warning after a wide character, and a call chain.
const formatsProject = `
-- go.mod --
module example.com/shop

go 1.26
-- shop.go --
package shop

import "net"

func Ping() error {
	_, err := net.Dial("tcp", "db.example.com:5432")
	return err
}
-- shop_test.go --
package shop

import "testing"

/* é */ func TestEmpty(t *testing.T) {}

func TestPing(t *testing.T) {
	if err := Ping(); err != nil {
		t.Fatal(err)
	}
}
`

func TestSARIFFollowsTheOASISSchema(t *testing.T) {
	t.Parallel()
	// gosec ships a copy of the schema, and comes with golangci-lint.
	out, err := exec.CommandContext(t.Context(), "go", "-C", "../../tools/golangci-lint", "mod", "download", "-json", "github.com/securego/gosec/v2").Output()
	if err != nil {
		t.Fatalf("go mod download: %v\n%s", err, out)
	}
	var gosec struct{ Dir string }
	if err := json.Unmarshal(out, &gosec); err != nil {
		t.Fatal(err)
	}
	schema, err := jsonschema.NewCompiler().Compile(filepath.Join(gosec.Dir, "report/sarif/testdata/sarif-schema-2.1.0.json"))
	if err != nil {
		t.Fatal(err)
	}

	project := clitest.NewProject(t, formatsProject)
	for disabled, want := range map[string]string{"mocks": `"codeFlows"`, "assertions,effects,whitebox": `"results": []`} {
		got := project.Run("--format", "sarif", "--disable", disabled)
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(got.Stdout))
		if err == nil {
			err = schema.Validate(log)
		}
		if err != nil || !strings.Contains(got.Stdout, want) {
			t.Errorf("without %s: %v; want %s\n%s", disabled, err, want, got.Stderr)
		}
	}
}

func TestReviewdogReadsRDJSON(t *testing.T) {
	t.Parallel()
	project := clitest.NewProject(t, formatsProject)
	project.Exec("git", "init")
	got := project.Exec("sh", "-c", "testlint --format rdjson | reviewdog -f=rdjson -reporter=rdjsonl -filter-mode=nofilter")
	for _, want := range []string{
		`"severity":"INFO"`, `"code":{"value":"no-assertion"}`, `"start":{"line":5,"column":15}`,
		`"related_locations":[{"message":"Ping","location":{"path":"shop.go","range":{"start":{"line":6}}}}`,
	} {
		if !strings.Contains(strings.ReplaceAll(got.Stdout, " ", ""), want) {
			t.Errorf("no %s in %+v", want, got)
		}
	}
}
