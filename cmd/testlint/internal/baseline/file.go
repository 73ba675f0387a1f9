package baseline

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// version is that of the file's format. Read must go on accepting every earlier one.
const version = 1

// Read reads a baseline. An empty file is an empty baseline.
func Read(file string) (Baseline, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, nil
	}
	var stored struct {
		Version int                `json:"version"`
		Modules map[string][]Entry `json:"modules"`
	}
	err = json.Unmarshal(text, &stored)
	syntax, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case malformed && bytes.Contains(text, []byte("\n<<<<<<<")):
		return nil, fmt.Errorf("%s has a merge conflict: take either side, then run with --write-baseline", file)
	case malformed:
		return nil, fmt.Errorf("%s:%d: not a valid baseline: %w", file, 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	case stored.Version > version:
		return nil, fmt.Errorf("%s has version %d, and this testlint reads up to version %d: upgrade it", file, stored.Version, version)
	case stored.Version < 1 || stored.Modules == nil:
		return nil, fmt.Errorf(`%s is not a testlint baseline: it needs a "version" number and "modules"`, file)
	case err != nil:
		return nil, fmt.Errorf("%s: not a valid baseline: %w", file, err)
	}

	var b Baseline
	for _, module := range slices.Sorted(maps.Keys(stored.Modules)) {
		for i, e := range stored.Modules[module] {
			if e.File == "" || e.Rule == "" || e.Fingerprint == "" {
				return nil, fmt.Errorf(`%s: entry %d of %s needs a "file", a "rule" and a "fingerprint"`, file, i+1, module)
			}
			e.Module = module
			b = append(b, e)
		}
	}
	return b.sorted(), nil
}

// sorted also drops repeated entries, which a merge can leave.
func (b Baseline) sorted() Baseline {
	return slices.Compact(slices.SortedFunc(slices.Values(b), func(x, y Entry) int {
		return cmp.Or(cmp.Compare(x.Module, y.Module), cmp.Compare(x.File, y.File), cmp.Compare(x.Test, y.Test),
			cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.Fingerprint, y.Fingerprint))
	}))
}

// Write replaces a file with the baseline, atomically. It has one sorted line for each entry, so that diffs are small.
func (b Baseline) Write(file string) error {
	b = b.sorted()
	var text bytes.Buffer
	fmt.Fprintf(&text, "{\n  \"version\": %d,\n  \"modules\": {", version)
	for i, e := range b {
		if i > 0 {
			text.WriteString(",")
		}
		if i == 0 || b[i-1].Module != e.Module {
			fmt.Fprintf(&text, "\n    %q: [", e.Module) // A module's path needs no escapes.
		}
		line, err := json.Marshal(e)
		if err != nil {
			return err
		}
		fmt.Fprintf(&text, "\n      %s", line)
		if i == len(b)-1 || b[i+1].Module != e.Module {
			text.WriteString("\n    ]")
		}
	}
	text.WriteString("\n  }\n}\n")
	return replace(file, text.Bytes())
}

// replace keeps a file's mode, and a link to it.
func replace(file string, content []byte) error {
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	temp, err := os.OpenFile(filepath.Join(filepath.Dir(file), ".testlint-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return errors.Unwrap(err) // The temporary name would only confuse.
	}
	defer os.Remove(temp.Name()) //nolint:errcheck // After the rename, it is gone.
	_, err = temp.Write(content)
	if info, missing := os.Stat(file); missing == nil {
		if !info.Mode().IsRegular() {
			err = errors.New("it is not a regular file")
		}
		err = errors.Join(err, temp.Chmod(info.Mode()))
	}
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), file)
}
