// Package vet makes testlint a tool for go vet -vettool.
//
// The go command asks for the tool's version once, in the user's directory, and keys its cache
// by the answer. Then it runs the tool in the directory of each package. Both sides must see the
// same configuration, so each module has one: that in its root directory or nearest above.
package vet

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/gomod"
)

// Invoked reports whether the arguments are those of the go command.
func Invoked(args []string) bool {
	return slices.Equal(args, []string{"-V=full"}) || slices.Equal(args, []string{"-flags"}) ||
		len(args) > 0 && filepath.Base(args[len(args)-1]) == "vet.cfg"
}

// Run answers the go command.
func Run(args []string) error {
	last := args[len(args)-1]
	if last == "-V=full" {
		return printVersion()
	}
	// A dependency has no tests and no say, and must offer the facts of whichever rules its importers run.
	analyzer, err := analyzers.New(analyzers.Settings{Preset: "strict"})
	if err != nil {
		return err
	}
	registerFacts(analyzer)
	if last != "-flags" {
		if tests, err := hasTests(last); err != nil {
			return err
		} else if tests {
			if analyzer, err = configured(); err != nil {
				return err
			}
		}
	}
	unitchecker.Main(analyzer)
	return nil
}

// registerFacts lets a unit decode its dependencies' facts, also those that its own rules do not need.
func registerFacts(a *analysis.Analyzer) {
	for _, fact := range a.FactTypes {
		gob.Register(fact)
	}
	for _, required := range a.Requires {
		registerFacts(required)
	}
}

func hasTests(unitFile string) (bool, error) {
	content, err := os.ReadFile(unitFile)
	if err != nil {
		return false, err
	}
	var unit unitchecker.Config
	if err := json.Unmarshal(content, &unit); err != nil {
		return false, fmt.Errorf("%s: %w", unitFile, err)
	}
	return slices.ContainsFunc(unit.GoFiles, func(file string) bool { return strings.HasSuffix(file, "_test.go") }), nil
}

func configured() (*analysis.Analyzer, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	settings, err := analyzers.FindSettings(cmp.Or(gomod.Root(dir), dir))
	if err != nil {
		return nil, err
	}
	return analyzers.New(settings)
}

// printVersion hashes the binary, and the settings of each module of the workspace.
func printVersion() error {
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	binary, err := os.ReadFile(executable)
	if err != nil {
		return err
	}
	hash := sha256.New()
	hash.Write(binary)
	roots := gomod.Main(context.Background())
	if len(roots) == 0 { // as in GOPATH mode
		roots = []string{"."}
	}
	for _, root := range roots {
		dir, err := filepath.Abs(root)
		if err != nil {
			return err
		}
		settings, err := analyzers.FindSettings(dir)
		if err != nil {
			return err
		}
		if err := json.NewEncoder(hash).Encode(settings); err != nil {
			return err
		}
	}
	_, err = fmt.Printf("testlint version devel buildID=%x\n", hash.Sum(nil))
	return err
}
