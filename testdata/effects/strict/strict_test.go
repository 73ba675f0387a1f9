package strict_test

import (
	"net/http/httptest"
	"os"
	"testing"

	"fixtures.test/effects/conf"
	"fixtures.test/effects/envvar"
	"fixtures.test/effects/flow"
	"fixtures.test/effects/service"
	"fixtures.test/effects/values"
)

func TestPure(t *testing.T) {
	values.Await(&values.Fast{})
	values.Work(values.Wake)
	service.NewGreeter(service.MapStore{}).Greet("Ada")
}

func TestReadsVariable(t *testing.T) {
	envvar.Level() // want `reads \$CASES_LEVEL .effect-env-read`
}

func TestFixture(t *testing.T) {
	_, _ = conf.Read("testdata/app.conf") // want "reads the module's file effects/strict/testdata/app.conf .effect-contained"
}

func TestOneFindingForTwoContainedEffects(t *testing.T) {
	t.TempDir()
	httptest.NewServer(nil).Close() // want "uses a loopback connection .effect-contained"
}

//testlint:effects net
func TestDirectiveLeavesTheOther(t *testing.T) {
	t.TempDir() // want "writes temporary files .effect-contained"
	httptest.NewServer(nil).Close()
}

func TestBehindVariable(t *testing.T) {
	service.Audit("login") // want "may reach the network .effect-possible" "effect-env-read"
}

func TestReflection(t *testing.T) {
	flow.Invoke(flow.Fixed[int]{}, "Value") // want "may run a function that cannot be resolved .effect-possible"
}

func TestPathOfUnknownOrigin(t *testing.T) {
	host, _ := os.Hostname()
	_, _ = conf.Read(host) // want "may read a file outside the module .effect-possible"
}

func TestLateStoreReachesAGoroutine(t *testing.T) {
	job, start, done := values.Wake, make(chan bool), make(chan bool)
	go func() {
		<-start
		job() // want "may sleep .effect-possible"
		done <- true
	}()
	job = values.Nap
	start <- true
	<-done
}
