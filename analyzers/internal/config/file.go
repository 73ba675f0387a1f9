package config

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
)

// maxSize limits a configuration, in bytes, both as written and with its aliases expanded.
const maxSize = 1 << 20

// Find returns the configuration file in an absolute directory or the nearest above it, or "" if there is none.
func Find(dir string) (string, error) {
	var found []string
	for _, name := range []string{".testlint.yml", ".testlint.yaml"} {
		// Lstat, so that a broken link is an error later and not a silent default.
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			found = append(found, filepath.Join(dir, name))
		}
	}
	switch {
	case len(found) > 1:
		return "", fmt.Errorf("both %s and %s exist; keep one", found[0], found[1])
	case len(found) == 1:
		return found[0], nil
	case filepath.Dir(dir) == dir:
		return "", nil
	}
	return Find(filepath.Dir(dir))
}

// Load reads and validates a configuration file. An error names the file and, where it can, the line.
func Load(file string, names Names) (Settings, error) {
	f, err := os.Open(file)
	if err != nil {
		return Settings{}, fmt.Errorf("cannot read the configuration: %w", err)
	}
	defer f.Close() //nolint:errcheck // It was only read.
	text, err := io.ReadAll(io.LimitReader(f, maxSize+1))
	if err != nil {
		return Settings{}, fmt.Errorf("cannot read the configuration: %w", err)
	}
	if len(text) > maxSize {
		return Settings{}, fmt.Errorf("%s: a configuration may hold at most 1 MB", file)
	}

	d := decoder{lines: map[string]int{}}
	settings, err := d.document(text)
	if err == nil {
		settings, err = Validate(settings, names)
	}
	if err == nil {
		err = checkOrigins(settings, filepath.Dir(file))
	}
	if fault, ok := errors.AsType[*settingError](err); ok {
		return Settings{}, fmt.Errorf("%s:%d: %w", file, d.lines[fault.setting], fault.err)
	} else if err != nil {
		return Settings{}, fmt.Errorf("%s: %w", file, err)
	}
	return settings, nil
}

// checkOrigins refuses a glob that leads from the configuration's directory into a module
// below it. Globs start at the root of a module, so this one would silently match nothing.
func checkOrigins(s Settings, dir string) error {
	fromModuleRoot := func(glob string) (string, error) {
		parts := strings.Split(glob, "/")
		for n := min(len(parts), 32); n > 0; n-- {
			gomod, err := os.ReadFile(filepath.Join(dir, filepath.Join(parts[:n]...), "go.mod"))
			if err != nil {
				continue
			}
			rest := strings.Join(parts[n:], "/")
			if rest == "" {
				rest = "**"
			}
			return "", fmt.Errorf("paths start at the root of each module; for %q write %q", glob, modfile.ModulePath(gomod)+":"+rest)
		}
		return glob, nil
	}
	var v validator
	for i, e := range s.Exclude {
		v.list(item("exclude", i)+".paths", e.Paths, fromModuleRoot)
	}
	v.list("effects.integration.paths", s.Effects.Integration.Paths, fromModuleRoot)
	return v.err
}
