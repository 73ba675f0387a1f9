// Golangci-lint with the testlint plugin: what `golangci-lint custom` builds, without its git clone.
// It is a module of its own because golangci-lint is large, and licensed under the GPL.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "testlint/analyzers/golangci"
)

func main() {
	// With this version, golangci-lint keys its cache by the binary's hash.
	if err := commands.Execute(commands.BuildInfo{Version: "(devel)", GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, "golangci-lint:", err)
		os.Exit(exitcodes.Failure)
	}
}
