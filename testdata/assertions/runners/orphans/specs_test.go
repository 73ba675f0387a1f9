package orphans_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"fixtures.test/assertions/cart"
)

var _ = Describe("Format", func() {
	It("has no runner", func() { // want `unreached-assertion`
		Expect(cart.Format(150)).To(Equal("1.50"))
	})
})
