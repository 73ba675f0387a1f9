package hermetic

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"syscall"

	"testlint/cmd/testlint/internal/format"
	"testlint/cmd/testlint/internal/overlay"
	"testlint/cmd/testlint/internal/survey"
)

// split parts the tests that the flags select into those that run and those that do not.
func (p *Package) split(flags *Flags) (kept, leftOut []*survey.Test) {
	for _, t := range p.Tests {
		switch {
		case !flags.selects(t.Runner):
		case p.Barred != "" || p.LeftOut[t] != "":
			leftOut = append(leftOut, t)
		case t.Runner != "":
			kept = append(kept, t)
		}
	}
	return kept, leftOut
}

// List prints the package and name of each test that would run.
func (p *Plan) List(w io.Writer, flags *Flags) error {
	out := bufio.NewWriter(w)
	for _, pkg := range p.Packages {
		kept, _ := pkg.split(flags)
		for _, t := range kept {
			fmt.Fprintln(out, pkg.Path, format.Harmless(t.Name))
		}
	}
	return out.Flush()
}

// Explain says which tests are left out and why, and returns a summary.
func (p *Plan) Explain(w io.Writer, flags *Flags) (summary string) {
	total, missing := 0, 0
	for _, pkg := range p.Packages {
		kept, leftOut := pkg.split(flags)
		total, missing = total+len(kept)+len(leftOut), missing+len(leftOut)
		if pkg.Barred != "" {
			fmt.Fprintf(w, "left out all tests of %s, because %s\n", pkg.Path, pkg.Barred)
		} else if len(leftOut) > 0 {
			fmt.Fprintf(w, "left out of %s:\n", pkg.Path)
			for _, t := range leftOut {
				fmt.Fprintf(w, "  %s: %s\n", format.Harmless(t.Name), pkg.LeftOut[t])
			}
		}
	}
	return fmt.Sprintf("left out %d of %s", missing, format.Count(total, "test", "tests"))
}

// Run runs go test once, on the terminal of this process, and returns its exit status.
func (p *Plan) Run(ctx context.Context, flags *Flags) (status int, err error) {
	var paths []string
	for _, pkg := range p.Packages {
		if pkg.Barred == "" {
			paths = append(paths, pkg.Path)
		}
	}
	if len(paths) == 0 {
		return 0, nil // Without packages, go test would take the working directory's.
	}
	err = overlay.With(p.overlay, func(flag string) error {
		cmd := exec.CommandContext(ctx, "go", slices.Concat([]string{"test", flag}, paths, flags.args)...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
		err := runWithSignals(cmd)
		if cmd.ProcessState != nil && cmd.ProcessState.ExitCode() > 0 {
			status, err = cmd.ProcessState.ExitCode(), nil
		}
		return err
	})
	if err != nil {
		return 0, fmt.Errorf("go test: %w", err)
	}
	return status, nil
}

// runWithSignals hands this process's signals to a command, so as to outlive it and remove the overlay.
func runWithSignals(cmd *exec.Cmd) error {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	defer close(signals)
	defer signal.Stop(signals)
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() {
		for s := range signals {
			_ = cmd.Process.Signal(s) // It may have ended, and Windows sends Ctrl-C to it anyway.
		}
	}()
	return cmd.Wait()
}
