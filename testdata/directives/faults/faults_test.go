package faults

import "testing" /* want "neither above a test nor above the package clause" */ //testlint:effects net

func bad() {}

func TestMalformed(t *testing.T) {
	bad() /* want "found" "no reason is given" */                         //testlint:ignore bad
	bad() /* want "found" "no reason is given" */                         //testlint:ignore bad //
	bad() /* want "found" "no reason is given" */                         //testlint:ignore bad reach
	bad() /* want "found" "no rule is named" */                           //testlint:ignore
	bad() /* want "found" `unknown rule "bda"` */                         //testlint:ignore bda it is known
	bad() /* want "found" `"ignroe"; did you mean "ignore"` */            //testlint:ignroe bad it is known
	bad() /* want "found" "must begin with //" */                         //nolint:testlint it is known
	_ = 1 /* want `unknown effect "network"; the nearest is "net"` */     //testlint:effects exec,network
	_ = 1 /* want `no effect is named \(invalid-directive\)` */           //testlint:effects
	_ = 1 /* want `directive for bad silences nothing \(stale-direct.` */ //testlint:ignore bad it was known

	// With a rule off, another run may need these.
	_ = 1 //testlint:ignore mocks it is known
	_ = 1 //nolint:testlint

	//testlint:ignore stale-directive only on Windows
	_ = 1 //testlint:ignore bad it is known

	/* want "silences nothing" */ //testlint:ignore bad nothing follows it
}

func TestNext(t *testing.T) {
	bad() // want "found"
}
