package specs_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"

	"fixtures.test/assertions/cart"
	"fixtures.test/assertions/testkit/specs"
)

func TestBehindHelper(t *testing.T) { specs.Run(t) }

func itHolds(check func()) {
	It("passes a check from elsewhere", func() { check() })
}

var _ = Describe("Format", func() {
	var positive func()

	BeforeEach(func() { By("doing nothing") })

	Context("with a closure", func() {
		positive = func() { Fail("no") }

		It("calls it", func() { positive() })
	})

	It("is checked in another package", func() { specs.Positive(cart.MustParse("1.50")) })

	It("is not checked", func() { cart.Format(150) }) // want `spec "Format is not checked" has no assertion`

	PIt("is pending", func() { cart.Format(150) })

	itHolds(func() { Fail("no") })

	DescribeTable("amounts", func(cents int) { cart.Format(cents) },
		Entry("small", 5), // want `spec "Format amounts small" has no assertion`
	)
})
