// Package noquery keeps bubbletea's init from asking the terminal for its
// background, which stalls every command for five seconds where nothing answers.
// The explorer asks later, without waiting.
//
// No dumb terminal is asked, so TERM says "dumb" until [End]. This package must
// import only os: of the packages that are ready, Go initialises the first by
// path, so it then comes before unicode, which bubbletea waits for.
// A test on a silent terminal holds that.
package noquery

import "os"

var term = os.Getenv("TERM")

func init() { setTerm("dumb") }

// End puts TERM back. Call it from the init of a package that imports bubbletea.
func End() { setTerm(term) }

func setTerm(value string) {
	_ = os.Setenv("TERM", value) // fails only for a malformed name
}
