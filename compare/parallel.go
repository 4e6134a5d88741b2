package compare

import (
	"runtime"

	"golang.org/x/sync/errgroup"
)

// inParallel calls work for each number below n, on all cores.
func inParallel(n int, work func(i int)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0) + 1) // so that the last call does not leave the other cores idle
	for i := range n {
		group.Go(func() error {
			work(i)
			return nil
		})
	}
	_ = group.Wait() // work returns no error
}

// inBatches is [inParallel] for work so small that it is handed out in ranges.
func inBatches(n int, work func(from, to int)) {
	const size = 512
	inParallel((n+size-1)/size, func(batch int) { work(batch*size, min((batch+1)*size, n)) })
}
