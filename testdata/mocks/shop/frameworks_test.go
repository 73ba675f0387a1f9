package shop_test

import (
	"context"
	"testing"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"
	"github.com/stretchr/testify/suite"

	"fixtures.test/mocks/gen/fakes"
	"fixtures.test/mocks/gen/mockery"
	"fixtures.test/mocks/kit"
	"fixtures.test/mocks/shop"
)

func TestSpecs(t *testing.T) {
	gomega.RegisterFailHandler(ginkgo.Fail)
	ginkgo.RunSpecs(t, "Shop")
}

var _ = ginkgo.Describe("Sum", func() {
	var c *fakes.FakeCatalog
	root := context.Background()

	ginkgo.BeforeEach(func() { c = &fakes.FakeCatalog{} })

	ginkgo.It("counts", func() {
		gomega.Expect(shop.Sum(c, "tea")).To(gomega.BeZero())
		gomega.Expect(c.GetPriceCallCount()).To(gomega.Equal(1)) // want `exactly on.e`
	})

	ginkgo.It("reads the arguments", func() {
		ctx, _ := c.GetPriceArgsForCall(0)
		gomega.Expect(ctx).To(gomega.Equal(root)) // want `root context`
	})

	ginkgo.When("the price changes", func() {
		ginkgo.BeforeEach(func() { c.GetPriceReturnsOnCall(1, 50, nil) })

		ginkgo.It("counts", func() {
			gomega.Expect(shop.Sum(c, "tea", "tea")).To(gomega.Equal(50))
			gomega.Expect(c.GetPriceCallCount()).To(gomega.Equal(2))
		})
	})
})

type MailSuite struct {
	suite.Suite
	ctx                     context.Context
	verified, bare, lasting *kit.Mailer
}

func TestMailSuite(t *testing.T) { suite.Run(t, &MailSuite{ctx: context.TODO()}) }

func (s *MailSuite) SetupSuite() { s.lasting = kit.NewMailer() }

func (s *MailSuite) SetupTest() {
	s.verified, s.bare = kit.NewMailer(), kit.NewMailer()
	s.bare.On("Flush")
}

func (s *MailSuite) TearDownTest() { s.verified.AssertExpectations(s.T()) }

func (s *MailSuite) TestFirst() {
	s.verified.On("Send", "ann").Return(nil)
	s.lasting.On("Send", "ann").Return(nil)
	s.bare.On("Send", "ann").Return(nil)                 // want `nothing verifies s.bare`
	mockery.NewCatalog(s.T()).On("Remove", s.ctx, "tea") // want `root context`
}

func (s *MailSuite) TestSecond() {
	s.lasting.AssertExpectations(s.T())
	s.bare.AssertExpectations(s.T())
}
