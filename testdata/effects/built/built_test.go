package built_test

import (
	"os/exec"
	"testing"

	"github.com/onsi/gomega/gexec"
)

func TestRunsWhatItBuilt(t *testing.T) {
	path, _ := gexec.Build("fixtures.test/cmd/shop")
	_, _ = gexec.Start(exec.Command(path), nil, nil)
}

func TestRunsAnotherProgram(t *testing.T) {
	_, _ = gexec.Start(exec.Command("lpr"), nil, nil) // want "starts the process lpr"
}
