package analyzers_test

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	generator "github.com/invopop/jsonschema"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"testlint/analyzers"
)

const schemaFile = "../docs/testlint.schema.json"

// generateSchema takes the shape and the descriptions from Settings, and the names from the catalog.
func generateSchema(t *testing.T) []byte {
	t.Helper()
	reflector := generator.Reflector{Anonymous: true, DoNotReference: true}
	if err := reflector.AddGoComments("testlint/analyzers", "internal/config"); err != nil {
		t.Fatal(err)
	}
	schema := reflector.Reflect(analyzers.Settings{})
	schema.Title, schema.Description = ".testlint.yml", "The configuration of testlint."

	names := analyzers.Names()
	for setting, values := range map[string][]string{
		"preset": names.Presets, "enable": names.RuleNames(), "disable": names.RuleNames(),
		"exclude.rules": names.RuleNames(), "effects.functions.effects": names.Effects,
	} {
		at := schema
		for key := range strings.SplitSeq(setting, ".") {
			if at = at.Properties.Value(key); at.Items != nil {
				at = at.Items
			}
		}
		for _, value := range values {
			at.Enum = append(at.Enum, value)
		}
	}
	text, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	return append(text, '\n')
}

//testlint:effects fs-write
func TestSchemaIsCurrent(t *testing.T) {
	want := generateSchema(t)
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(schemaFile, want, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(schemaFile); err != nil || !bytes.Equal(bytes.ReplaceAll(got, []byte("\r"), nil), want) {
		t.Errorf("%s is out of date (%v); run UPDATE=1 go test ./analyzers", schemaFile, err)
	}
}

//testlint:effects fs-read
func TestSchemaAgreesWithTheLoader(t *testing.T) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(generateSchema(t)))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", document); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("schema.json")
	for _, text := range []string{
		fullConfiguration, "{}", "disabel: []", "disable: [whitbox]", "disable: whitebox", "preset: all",
		"exclude: [{rules: [whitebox]}]", "effects: {functions: [{name: a.B}]}", "effects: {functions: [{name: a.B, effects: [exce]}]}",
	} {
		var value map[string]any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		_, fromLoader := load(t, text)
		if fromSchema := schema.Validate(value); (fromSchema == nil) != (fromLoader == nil) {
			t.Errorf("%q: the schema says %v, the loader %v", text, fromSchema, fromLoader)
		}
	}
}
