package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

// isTerminal reports whether a writer is a terminal that understands escape sequences.
func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func wantsColour(w io.Writer) bool { return isTerminal(w) && os.Getenv("NO_COLOR") == "" }

// showProgress keeps a line on a terminal up to date, until stop erases it. A quick run shows none.
func showProgress(w io.Writer) (update func(done, total int), stop func()) {
	if !isTerminal(w) {
		return nil, func() {}
	}
	const erase = "\r\x1b[K"
	var (
		mu      sync.Mutex
		line    = "loading packages"
		stopped = make(chan struct{})
		drawing sync.WaitGroup
	)
	drawing.Go(func() {
		for last := ""; ; last = erase {
			select {
			case <-stopped:
				fmt.Fprint(w, last)
				return
			case <-time.After(200 * time.Millisecond):
				mu.Lock()
				fmt.Fprint(w, erase, "testlint: ", line)
				mu.Unlock()
			}
		}
	})
	update = func(done, total int) {
		mu.Lock()
		defer mu.Unlock()
		line = fmt.Sprintf("analysed %d of %d packages", done, total)
	}
	return update, func() { close(stopped); drawing.Wait() }
}
