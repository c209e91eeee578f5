// Command pipsgen checks the rules and regenerates what is made from them. Run it with "go generate ./...".
package main

import (
	"flag"
	"fmt"
	"os"

	"pips/gen"
)

//go:generate go run . -root ../..

func main() {
	root := flag.String("root", ".", "the folder that holds go.mod")
	flag.Parse()
	if err := gen.Write(*root); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
