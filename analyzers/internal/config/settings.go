// Package config holds the settings that users give to the analyzers.
package config

// Settings is the schema of .testlint.yml and of the golangci-lint plugin's settings.
// The zero value is the default preset. Names with dots are list values, never map
// keys, because golangci-lint splits those.
type Settings struct {
	// Preset is the set of rules to start from: default or strict.
	Preset string `json:"preset,omitempty"`
	// Enable adds rules or families to the preset.
	Enable []string `json:"enable,omitempty"`
	// Disable takes rules or families out of the preset.
	Disable []string `json:"disable,omitempty"`
	// Exclude silences rules in some files.
	Exclude []Exclusion `json:"exclude,omitempty"`
	// Assertions tunes the assertion rules.
	Assertions Assertions `json:"assertions,omitzero"`
	// Effects tunes the effect rules.
	Effects Effects `json:"effects,omitzero"`
}

// An Exclusion silences rules in some files.
type Exclusion struct {
	// Paths are globs from the root of the module, such as legacy/**.
	Paths []string `json:"paths"`
	// Rules are rules or families. None means all.
	Rules []string `json:"rules,omitempty"`
}

// Assertions tunes the assertion rules.
type Assertions struct {
	// Functions can fail a test in a way that the analysis cannot see, such as example.com/shop/check.Must*.
	Functions []string `json:"functions,omitempty"`
}

// Effects tunes the effect rules.
type Effects struct {
	// Integration marks more tests as integration tests, which get no effect findings.
	Integration Integration `json:"integration,omitzero"`
	// Functions replace what the analysis finds in a function.
	Functions []Override `json:"functions,omitempty"`
}

// Integration marks tests as integration tests.
type Integration struct {
	// Tags are build tags of their files.
	Tags []string `json:"tags,omitempty"`
	// Paths are globs of their files, from the root of the module.
	Paths []string `json:"paths,omitempty"`
	// Names are regular expressions of their names.
	Names []string `json:"names,omitempty"`
}

// An Override states the effects of the functions that match a name.
type Override struct {
	// Name is a function pattern, such as example.com/shop/native.Open or example.com/shop/log.*.
	Name string `json:"name"`
	// Effects is all that those functions do. None means that they are harmless.
	Effects []string `json:"effects"`
}
