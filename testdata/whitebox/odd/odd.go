// Package even is not named like its directory.
package even

const Two = 2
