package specs_test

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
)

func TestSpecs(t *testing.T) { RunSpecs(t, "specs") }

func escape() {
	time.Sleep(time.Millisecond)
	fmt.Println("ESCAPED")
}

func behaves() { It("behaves", func() {}) }

var _ = Describe("a shop", func() {
	It("sleeps", escape)
	It("is pure", func() { fmt.Println("KEPT") })

	DescribeTable("waits", func(int) { escape() }, Entry("once", 1), Entry("twice", 2))
	DescribeTable("counts", func(int) { fmt.Println("KEPT") }, Entry("once", 1))

	Context("when slow", func() {
		BeforeEach(escape)
		behaves()
	})
	Context("when quick", behaves)
})
