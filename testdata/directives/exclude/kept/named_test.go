package kept

func named() { bad() }
