package ledger_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/stretchr/testify/suite"

	"fixtures.test/assertions/runners/ledger"
)

func TestSuiteOfTheOtherHalf(t *testing.T) {
	suite.Run(t, new(ledger.InnerSuite))
}

var _ = Describe("Ledger", func() {
	var l *ledger.Ledger

	BeforeEach(func() { l = &ledger.Ledger{} })

	It("has a matcher", func() {
		l.Post(150)
		Expect(l.Balance()).To(Equal(150))
	})

	It("only posts", func() { // want `no-assertion`
		l.Post(150)
	})

	It("leaves out the second matcher", func() {
		Expect(l.Balance()).To(BeZero())
		l.Post(150)                // want `unchecked-change`
		Expect(l.Balance() == 150) // want `unfinished-assertion`
	})

	Context("with a check in the clean-up", func() {
		AfterEach(func() { Expect(l.Balance()).To(Equal(150)) })

		Specify("posting", func() {
			l.Post(150)
		})
	})

	DescribeTable("with a check in the body",
		func(cents, want int) {
			l.Post(cents)
			l.Post(cents)
			Expect(l.Balance()).To(Equal(want))
		},
		Entry("credit", 150, 300),
		Entry("debit", -5, -10),
	)
})
