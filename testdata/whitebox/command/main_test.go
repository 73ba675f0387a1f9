package main

import "testing"

func TestInPackageMain(t *testing.T) { t.Log(Banner) }
