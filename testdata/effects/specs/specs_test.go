package specs_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"fixtures.test/effects/conf"
	"fixtures.test/effects/values"
)

func TestSpecs(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Specs")
}

var dir string

var _ = BeforeSuite(func() {
	dir = GinkgoT().TempDir()
	_, _ = conf.System() // want "BeforeSuite reads .* .effect-file"
})

var _ = Describe("Await", func() {
	var waiter values.Waiter

	BeforeEach(func() { waiter = values.Slow{} })

	It("gets the real one", func() {
		values.Await(waiter) // want `"Await gets the real one" sleeps`
	})

	It("writes where the suite said", func() {
		Expect(values.Save(dir, "state")).To(Succeed())
	})

	It("is labelled", Label("e2e"), func() { values.Await(waiter) })

	It("cleans up", func() {
		DeferCleanup(values.Await, waiter) // want "effect-sleep"
	})

	Context("with a fake", func() {
		BeforeEach(func() { waiter = &values.Fast{} })

		It("is silent", func() { values.Await(waiter) })
	})

	DescribeTable("by row",
		func(w values.Waiter) {
			values.Await(w) // want `"Await by row real" sleeps`
		},
		Entry("real", values.Slow{}),
		Entry("fake", &values.Fast{}),
	)
})
