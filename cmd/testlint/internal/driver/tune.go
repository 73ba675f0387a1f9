package driver

import (
	"os"
	"runtime"
	"runtime/pprof"
)

// tune prepares the runtime for a run, and returns the function that ends it.
func tune() (end func()) {
	// The collector lets the heap grow in proportion to what is live, so while little is, it runs
	// all the time. Memory that is never touched counts as live, and takes up none of the machine's.
	var ballast []byte
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		ballast = make([]byte, 128<<20)
	}
	profile, err := os.Create(os.Getenv("TESTLINT_CPUPROFILE"))
	profiling := err == nil && pprof.StartCPUProfile(profile) == nil
	return func() {
		runtime.KeepAlive(ballast)
		if profiling {
			pprof.StopCPUProfile()
			_ = profile.Close()
		}
	}
}
