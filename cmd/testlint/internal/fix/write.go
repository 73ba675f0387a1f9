package fix

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

var errChanged = errors.New("it changed while testlint was running")

// Write replaces the package's files, each atomically and with its mode.
// It replaces none unless all are ready, and still hold what was read.
func (p *Package) Write() error {
	var staged []string
	defer func() {
		for _, name := range staged {
			_ = os.Remove(name) // After its rename, it is gone.
		}
	}()
	for _, c := range p.Changes {
		// The go command ignores a name that starts with a dot.
		temp, err := os.CreateTemp(p.Dir, ".testlint-fix-*")
		if err != nil {
			return err
		}
		staged = append(staged, temp.Name())
		if err := errors.Join(c.stage(temp), temp.Close()); err != nil {
			return err
		}
	}
	for _, c := range p.Changes {
		if current, err := os.ReadFile(c.File); err != nil {
			return err
		} else if !bytes.Equal(current, c.Old) {
			return fmt.Errorf("%s: %w", filepath.Base(c.File), errChanged)
		}
	}
	for i, c := range p.Changes {
		if err := os.Rename(staged[i], c.File); err != nil {
			return fmt.Errorf("after %d of %d files: %w", i, len(p.Changes), err)
		}
	}
	return nil
}

func (c Change) stage(temp *os.File) error {
	info, err := os.Stat(c.File)
	if err != nil {
		return err
	}
	if _, err := temp.Write(c.New); err != nil {
		return err
	}
	keepOwner(temp, info)
	return errors.Join(temp.Chmod(info.Mode()), temp.Sync())
}
