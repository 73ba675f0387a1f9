//go:build excluded

package dead_test

import (
	"testing"

	"github.com/stretchr/testify/suite"
)

func TestExcluded(t *testing.T) { suite.Run(t, new(ExcludedSuite)) }
