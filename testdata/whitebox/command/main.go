package main

const Banner = "=="

func main() {}
