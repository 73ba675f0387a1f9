package deep

func bad()   {}
func reach() {}

func helper() {
	bad()
	bad()   //testlint:ignore bad an exclusion does not make this stale
	reach() // want "found"
}
