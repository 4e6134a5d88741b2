// Package noquery keeps bubbletea's init from asking the terminal for its
// background, which stalls every command for five seconds where nothing answers.
//
// No dumb terminal is asked, so TERM says "dumb" until [End]. This package must
// import only os: of the packages that are ready, Go initialises the first by
// path, so it then comes before unicode, which bubbletea waits for.
// A test on a silent terminal holds that.
package noquery

import "os"

var term, termIsSet = os.LookupEnv("TERM")

// Changing the environment fails only for a malformed name.
func init() { _ = os.Setenv("TERM", "dumb") }

// End puts TERM back. Call it from the init of a package that imports bubbletea.
func End() {
	if termIsSet {
		_ = os.Setenv("TERM", term)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
