// Package overlay shows the go command other content for some files, without a change to them.
package overlay

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
)

// With calls use with an -overlay flag for the go command, which holds until use returns.
// The files are named absolutely.
func With(files map[string][]byte, use func(flag string) error) error {
	dir, err := os.MkdirTemp("", "testlint-overlay")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // It holds only copies.

	replace := map[string]string{}
	for file, content := range files {
		replace[file] = filepath.Join(dir, strconv.Itoa(len(replace)), filepath.Base(file))
		if err := errors.Join(os.Mkdir(filepath.Dir(replace[file]), 0o700), os.WriteFile(replace[file], content, 0o600)); err != nil {
			return err
		}
	}
	index, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return err
	}
	name := filepath.Join(dir, "overlay.json")
	if err := os.WriteFile(name, index, 0o600); err != nil {
		return err
	}
	return use("-overlay=" + name)
}

var copyDir = regexp.MustCompile(`^.*testlint-overlay\d+[/\\]\d+[/\\]`)

// Unmask shortens the name of a copy, with which a compiler's error starts, to that of the user's file.
func Unmask(message string) string { return copyDir.ReplaceAllString(message, "") }
