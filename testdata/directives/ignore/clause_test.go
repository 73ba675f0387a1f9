package ignore //testlint:ignore reach the whole file

func helper() { reach() }
