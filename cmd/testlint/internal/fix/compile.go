package fix

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"testlint/cmd/testlint/internal/gomod"
)

// dirsPerCommand keeps the command line short enough for any system.
const dirsPerCommand = 100

// Compile sets the Err of each package that would not compile with its tests after its changes.
// The compiler reads the changes from an overlay; nothing is linked, and none of the code runs.
func Compile(ctx context.Context, packages []*Package, tags []string) error {
	scratch, err := os.MkdirTemp("", "testlint-fix")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // It holds only copies.

	byModule := map[string][]*Package{}
	for _, p := range packages {
		if root := gomod.Root(p.Dir); p.Err == nil {
			byModule[root] = append(byModule[root], p)
		}
	}
	for root, packages := range byModule {
		for batch := range slices.Chunk(packages, dirsPerCommand) {
			if err := compile(ctx, root, batch, tags, scratch); err != nil {
				return fmt.Errorf("checking that the fixes compile: %w", err)
			}
		}
	}
	return nil
}

// A listed is what go list says of one variant of a package.
type listed struct {
	Dir        string
	Error      *listError
	DepsErrors []*listError
}

type listError struct{ Err string }

func compile(ctx context.Context, root string, packages []*Package, tags []string, scratch string) error {
	overlay, err := writeOverlay(scratch, packages)
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, "go", "list", "-e", "-test", "-export", "-json=Dir,Export,Error,DepsErrors", "-overlay="+overlay)
	if len(tags) > 0 {
		cmd.Args = append(cmd.Args, "-tags="+strings.Join(tags, ","))
	}
	for _, p := range packages {
		cmd.Args = append(cmd.Args, p.Dir)
	}
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = root, &stderr
	out, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("go list: %w: %s", err, bytes.TrimSpace(stderr.Bytes()))
	}

	variants := map[string][]listed{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var l listed
		if err := decoder.Decode(&l); err != nil {
			return err
		}
		variants[l.Dir] = append(variants[l.Dir], l)
	}
	for _, p := range packages {
		if problem := firstProblem(variants[p.Dir]); problem != "" {
			p.Err = fmt.Errorf("it would not compile after its fixes: %s", problem)
		}
	}
	return nil
}

// firstProblem returns one line that says why a package's test binary does not compile, or "".
func firstProblem(variants []listed) string {
	for _, l := range variants {
		for _, e := range append([]*listError{l.Error}, l.DepsErrors...) {
			if e != nil {
				lines := strings.Split(strings.TrimSpace(e.Err), "\n")
				return lines[min(strings.Count(lines[0], "# "), len(lines)-1)] // The compiler's heading names the package.
			}
		}
	}
	if len(variants) == 0 {
		return "the go command does not list it"
	}
	return ""
}

// writeOverlay returns a file for the go command's -overlay flag.
func writeOverlay(dir string, packages []*Package) (string, error) {
	replace := map[string]string{}
	for _, p := range packages {
		for _, c := range p.Changes {
			copied := filepath.Join(dir, strconv.Itoa(len(replace))+".go")
			if err := os.WriteFile(copied, c.New, 0o600); err != nil {
				return "", err
			}
			replace[c.File] = copied
		}
	}
	content, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	overlay := filepath.Join(dir, "overlay.json")
	return overlay, os.WriteFile(overlay, content, 0o600)
}
