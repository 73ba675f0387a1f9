// Package registry is filled by the init functions of other packages.
package registry

var openers = map[string]func(){"memory": func() {}}

func Register(scheme string, open func()) { openers[scheme] = open }

func Open(scheme string) { openers[scheme]() }
