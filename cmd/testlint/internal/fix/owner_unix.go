//go:build unix

package fix

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner stops a run as root, as in a container, from taking a user's file away from them.
func keepOwner(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid)) // Only root may give a file away.
	}
}
