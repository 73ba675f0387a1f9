// Package specs runs and fails specs on behalf of other packages.
package specs

import (
	"testing"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"
)

// Run runs the specs.
func Run(t *testing.T) { ginkgo.RunSpecs(t, "specs") }

// Positive fails the running spec unless n is above zero.
func Positive(n int) { gomega.Expect(n).To(gomega.BeNumerically(">", 0)) }
