// Package overlay shows the go command other content for some Go files, without a change to them.
package overlay

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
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
		replace[file] = filepath.Join(dir, strconv.Itoa(len(replace))+".go")
		// The directive has errors name the user's file and not the copy. No byte order mark may follow it.
		content = fmt.Appendf(nil, "//line %s:1:1\n%s", file, bytes.TrimPrefix(content, []byte("\uFEFF")))
		if err := os.WriteFile(replace[file], content, 0o600); err != nil {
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
