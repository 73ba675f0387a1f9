package values

import (
	"bytes"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestMethodValue(t *testing.T) {
	wait := Slow{}.Wait
	wait() // want "effect-sleep"
}

func TestMethodValueOfFake(t *testing.T) {
	wait := (&Fast{}).Wait
	wait()
}

func TestMethodExpression(t *testing.T) {
	wait := Waiter.Wait
	wait(Slow{}) // want "effect-sleep"
}

func TestEmbeddedReal(t *testing.T) {
	Await(Outer{&Inner{Slow{}}}) // want "effect-sleep"
}

func TestEmbeddedFake(t *testing.T) {
	Await(Outer{&Inner{&Fast{}}})
}

func TestEmbeddedInItself(t *testing.T) {
	in := &Inner{}
	in.Waiter = in
	Await(in)
}

func TestTwoObjectsOfOneType(t *testing.T) {
	a, b := &Inner{Slow{}}, &Inner{&Fast{}}
	_ = a
	b.Wait()
}

func TestStructCopyKeepsItsField(t *testing.T) {
	a := Inner{&Fast{}}
	b := a
	b.Waiter = Slow{}
	a.Wait()
}

func TestChannelOfRealJobs(t *testing.T) {
	Work(Nap) // want "effect-sleep"
}

func TestChannelOfFakeJobs(t *testing.T) {
	Work(Wake)
}

func TestMapOfFunctionsNamesReal(t *testing.T) {
	Dispatch("nap") // want "effect-sleep"
}

func TestMapOfFunctionsNamesOther(t *testing.T) {
	Dispatch("wake")
}

func TestSwitchFallsThrough(t *testing.T) {
	Switch("doze") // want "effect-sleep"
}

func TestSwitchTakesDefault(t *testing.T) {
	Switch("run")
}

func TestUnknownNameThatTheTestMentions(t *testing.T) {
	Switch(string(bytes.TrimSpace([]byte(" wipe ")))) // want "effect-env"
}

func TestUnknownNameThatItDoesNot(t *testing.T) {
	Switch(string(bytes.TrimSpace([]byte(" run "))))
}

func TestTypeSwitchTakesCase(t *testing.T) {
	Kind("text") // want "effect-sleep"
}

func TestTypeSwitchTakesNone(t *testing.T) {
	Kind(1)
	Kind(&Fast{})
}

func TestDefaultLeftInPlace(t *testing.T) {
	New(WithRetries(1)).Pause() // want "effect-sleep"
}

func TestOptionReplacesDefault(t *testing.T) {
	New(WithRetries(1), WithWait(Wake)).Pause()
}

func TestRetryAfterFailure(t *testing.T) {
	_ = New(WithRetries(2)).Try(func() error { return ErrName }) // want "effect-sleep"
}

func TestNoRetryAfterSuccess(t *testing.T) {
	_ = New(WithRetries(2)).Try(func() error { return nil })
}

func TestNoRetriesAllowed(t *testing.T) {
	_ = New().Try(func() error { return ErrName })
}

func TestDeferredReal(t *testing.T) {
	Deferred(Nap) // want "effect-sleep"
}

func TestIteratorOfReal(t *testing.T) {
	for f := range Each(Wake, Nap) {
		f() // want "effect-sleep"
	}
}

func TestIteratorOfFakes(t *testing.T) {
	for f := range Each(Wake) {
		f()
	}
}

func TestIteratorOfTheLibrary(t *testing.T) {
	Reversed([]func(){Nap}) // want "effect-sleep"
}

func TestGenericContainerOfReal(t *testing.T) {
	var b Box[Waiter]
	b.Put(Slow{})
	b.Top().Wait() // want "effect-sleep"
}

func TestGenericContainerOfFake(t *testing.T) {
	var b Box[Inner]
	b.Put(Inner{&Fast{}})
	b.Top().Wait()
}

func TestContextHoldsReal(t *testing.T) {
	FromContext(WithWaiter(t.Context(), Slow{})) // want "effect-sleep"
}

func TestContextHoldsFake(t *testing.T) {
	FromContext(WithWaiter(t.Context(), &Fast{}))
}

func TestSyncMap(t *testing.T) {
	Shared(Nap) // want "effect-sleep"
}

func TestGoto(t *testing.T) {
	Goto(Nap) // want "effect-sleep"
}

func TestRecoveryOfPanic(t *testing.T) {
	Recovering(func() { panic("down") }) // want "effect-sleep"
}

func TestNoRecoveryWithoutPanic(t *testing.T) {
	Recovering(Wake)
}

func TestZeroSleep(t *testing.T) {
	n := 0
	time.Sleep(time.Duration(n) * time.Second)
}

func TestFailsBeforeTheWrite(t *testing.T) {
	_ = Save("/var/lib", "")
}

func TestGetsToTheWrite(t *testing.T) {
	_ = Save("/var/lib", "state") // want "effect-file"
}

func TestRelativeWriteAfterChdir(t *testing.T) {
	t.Chdir(t.TempDir())
	_ = Save(".", "state")
}

func TestWriteAtHome(t *testing.T) {
	_ = SaveAtHome() // want "effect-file"
}

func TestWriteAtTemporaryHome(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	_ = SaveAtHome()
}

func TestRouteThatSleeps(t *testing.T) {
	Routes().ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("GET", "/slow/7", nil)) // want "effect-sleep"
}

func TestRouteThatDoesNot(t *testing.T) {
	Routes().ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("GET", "/fast", nil))
}

func TestHeaderAsksForSleep(t *testing.T) {
	r := httptest.NewRequest("GET", "/fast", nil)
	r.Header.Set("x-delay", "1")
	Routes().ServeHTTP(httptest.NewRecorder(), r) // want "effect-sleep"
}

func TestRemoteDatabase(t *testing.T) {
	_ = Ping("postgres", "postgres://app@db.invalid/app") // want "effect-net"
}

func TestLocalDatabase(t *testing.T) {
	_ = Ping("postgres", "host=localhost dbname=app")
}

func TestDefaultTransportSwapped(t *testing.T) {
	old := http.DefaultTransport
	defer func() { http.DefaultTransport = old }()
	http.DefaultTransport = http.NewFileTransportFS(fstest.MapFS{})
	_, _ = http.Get("http://status.invalid")
}

func TestDefaultTransportNotSwappedHere(t *testing.T) {
	_, _ = http.Get("http://status.invalid") // want "effect-net"
}

func TestRealFunctionOnlyLookedAt(t *testing.T) {
	assert.NotNil(t, Nap)
}

func TestRowsKeepTheirValuesApart(t *testing.T) {
	for _, tc := range []struct{ dir, name string }{{"/var/lib", ""}, {t.TempDir(), "state"}} {
		t.Run(tc.name, func(t *testing.T) { _ = Save(tc.dir, tc.name) })
	}
}

func TestOneRowOfManyEscapes(t *testing.T) {
	for _, tc := range []struct{ dir, name string }{{t.TempDir(), "state"}, {"/var/lib", "state"}} {
		t.Run(tc.name, func(t *testing.T) {
			_ = Save(tc.dir, tc.name) // want `TestOneRowOfManyEscapes writes /var/lib/state \(effect-file\); seam: Save`
		})
	}
}

func TestShortestChain(t *testing.T) {
	Await(Slow{})
	Nap() // want "seam: Nap"
}

func TestHelpNamesTheInterface(t *testing.T) {
	Await(Slow{}) // want "give Await a fake Waiter"
}

func TestHelpNamesTheField(t *testing.T) {
	New().Pause() // want `set the wait that \(\*Client\).Pause calls to a fake`
}

func TestAccidentsAreNotLikely(t *testing.T) {
	l, _ := Listen(net.IPv4(127, 0, 0, byte(time.Now().Second())))
	go Serve(l)
}

func TestListenOnAllAddresses(t *testing.T) {
	_, _ = Listen(nil) // want "listen on 127.0.0.1, not on all interfaces"
}

func TestHostOfWhichTooLittleIsKnown(t *testing.T) {
	n := time.Now().Second()
	_, _ = net.Dial("tcp", fmt.Sprintf("%d.%d.0.1:80", n, n))
	_, _ = net.ResolveTCPAddr("tcp", "[::ffff:0:1]:80")
}

func TestHostOfKnownDomain(t *testing.T) {
	_, _ = net.Dial("tcp", fmt.Sprintf("%d.pager.invalid:80", time.Now().Second())) // want "effect-net"
}

func TestHousekeeping(t *testing.T) { Janitor() }

func TestPollOfUnknownOutcome(t *testing.T) { Poll(time.Now().IsZero) }

func TestPollThatFails(t *testing.T) {
	Poll(func() bool { return false }) // want "effect-sleep"
}

func TestNegligibleSleep(t *testing.T) { time.Sleep(time.Nanosecond) }

func TestPathOfWhichOnlyTheRootIsKnown(t *testing.T) { _ = Save("/", time.Now().String()) }
