package kept

func bad() {}

func helper() { bad() } // want "found"
