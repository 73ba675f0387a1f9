package fix

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"testlint/cmd/testlint/internal/gomod"
	"testlint/cmd/testlint/internal/overlay"
)

// dirsPerCommand keeps the command line short enough for any system.
const dirsPerCommand = 100

// Compile sets the Err of each package that would not compile with its tests after its changes.
// The compiler reads the changes from an overlay; nothing is linked, and none of the code runs.
func Compile(ctx context.Context, packages []*Package, tags []string) error {
	byModule, files := map[string][]*Package{}, map[string][]byte{}
	for _, p := range packages {
		if root := gomod.Root(p.Dir); p.Err == nil {
			byModule[root] = append(byModule[root], p)
			for _, c := range p.Changes {
				files[c.File] = c.New
			}
		}
	}
	return overlay.With(files, func(flag string) error {
		flags := []string{flag}
		if len(tags) > 0 {
			flags = append(flags, "-tags="+strings.Join(tags, ","))
		}
		for root, packages := range byModule {
			for batch := range slices.Chunk(packages, dirsPerCommand) {
				if err := compile(ctx, root, batch, flags); err != nil {
					return fmt.Errorf("checking that the fixes compile: %w", err)
				}
			}
		}
		return nil
	})
}

// A listed is what go list says of one variant of a package.
type listed struct {
	Dir        string
	Error      *listError
	DepsErrors []*listError
}

type listError struct{ Err string }

func compile(ctx context.Context, root string, packages []*Package, flags []string) error {
	cmd := exec.CommandContext(ctx, "go", "list", "-e", "-test", "-export", "-json=Dir,Export,Error,DepsErrors")
	cmd.Args = append(cmd.Args, flags...)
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
