package driver

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
)

// tune prepares the runtime for a run, and returns the function that ends it.
func tune() (end func()) {
	// The collector lets the heap grow in proportion to what is live: too little at first, when it would run
	// all the time, and too much with a huge package in memory. So it gets a smaller share of a larger sum.
	// The ballast counts as live, and is never touched, so it takes up none of the machine's memory.
	var ballast []byte
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		ballast = make([]byte, 256<<20)
		debug.SetGCPercent(50)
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
