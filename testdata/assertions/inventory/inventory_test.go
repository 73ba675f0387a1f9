package inventory_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	"github.com/stretchr/testify/suite"
)

func TestMain(m *testing.M) { m.Run() } // want `^fixture TestMain$`

func Testify(*testing.T) {}

func BenchmarkNothing(*testing.B) {}

func TestPlain(t *testing.T) { // want `^TestPlain run by TestPlain subtests \[outer \[inner\] \]$`
	t.Run("outer", func(t *testing.T) { t.Run("inner", Testify) })
	t.Run(t.Name(), Testify)
}

type base struct{ suite.Suite }

func (*base) SetupTest() {}

func (*base) TestInherited() {} // want `^Derived.TestInherited run by TestDerived before 1 after 1$`

type Derived struct{ base }

func (*Derived) SetupSuite() {} // want `^fixture Derived.SetupSuite for TestDerived$`

func (*Derived) TearDownTest() {}

func (*Derived) TestHelper(int) {}

func newDerived() *Derived { return new(Derived) }

func TestDerived(t *testing.T) { suite.Run(t, newDerived()) } // want `^TestDerived run by TestDerived delegates$`

type Forgotten struct{ suite.Suite }

func (*Forgotten) TestOrphan() {} // want `^Forgotten.TestOrphan orphan$`

func TestSpecs(t *testing.T) { RunSpecs(t, "specs") } // want `^TestSpecs run by TestSpecs delegates$`

func shared() {
	It("shares", func() {}) // want `^outer first shares run by TestSpecs before 2 after 1$` `^outer shares run by TestSpecs before 1 after 1$`
}

func describeSlowly(text string, body func()) bool { return Describe(text, Serial, body) }

var _ = Describe("outer", func() { // want `^fixture _$`
	BeforeSuite(func() {}) // want `^fixture BeforeSuite for TestSpecs$`

	When("first", func() {
		JustBeforeEach(func() {})
		shared()
	})
	shared()
	XIt("is skipped", func() {})
	It("is pending", Pending, func() {})
	DescribeTable("table", func(int) {},
		Entry("row", 1), // want `^outer table row run by TestSpecs before 1 after 1$`
		PEntry("pending row", 2),
	)

	BeforeEach(func() {})
	AfterEach(func() {})
})

var _ = describeSlowly("wrapped", func() { // want `^fixture _$`
	FIt("focus", func() {}) // want `^wrapped focus run by TestSpecs$`
})
