// Package noquery keeps bubbletea's init from asking the terminal for its
// background, which takes five seconds where nothing answers. The explorer asks
// later, without waiting.
//
// It works only if it is initialised first, which follows from import paths and
// dependencies. A test on a silent terminal holds that.
package noquery

import "github.com/charmbracelet/lipgloss"

func init() { lipgloss.SetHasDarkBackground(true) }
