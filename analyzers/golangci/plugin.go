// Package golangci registers testlint as a module plugin of golangci-lint.
package golangci

import (
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"testlint/analyzers"
)

func init() { register.Plugin("testlint", newPlugin) }

type plugin struct{ settings analyzers.Settings }

func newPlugin(raw any) (register.LinterPlugin, error) {
	settings, err := register.DecodeSettings[analyzers.Settings](raw)
	return plugin{settings}, err
}

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	analyzer, err := analyzers.NewLeavingNolint(p.settings)
	return []*analysis.Analyzer{analyzer}, err
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
