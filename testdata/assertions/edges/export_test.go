package edges

func RunSelfCheck() {
	if q := new(Queue); q.Size != 0 {
		panic(q.Size)
	}
}
