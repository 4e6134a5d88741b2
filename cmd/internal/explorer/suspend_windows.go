package explorer

import "errors"

func suspend() error { return errors.New("a program cannot be suspended on Windows") }
