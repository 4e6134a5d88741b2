package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"triptych/fixtures"
)

// If the heap could double, as it does by default, a large workspace would take as much memory as disk.
const (
	usualFloor  = 32 << 20
	usualGrowth = 30
	// largeGrowth is for a heap that has passed a higher floor.
	largeGrowth = 10
	importFloor = 128 << 20
	// publishFloor is high, since nearly all that a page is made from is soon garbage.
	publishFloor = 256 << 20
)

// tuneCollectorFor raises the floor to about what a workspace of many fixtures will need anyway.
func tuneCollectorFor(store fixtures.Store) {
	const bytesPerManifestByte = 18
	if manifest, err := os.Stat(store.ManifestPath()); err == nil && bytesPerManifestByte*manifest.Size() > usualFloor {
		tuneCollector(min(bytesPerManifestByte*manifest.Size(), 1<<30), largeGrowth)
	}
}

// collector holds the settings that are applied after each collection.
var collector struct {
	sync.Mutex
	floor, percent int64
	start          sync.Once
}

// tuneCollector collects nothing while the heap is under some bytes, since that would only cost time.
// Above that it collects whenever the heap has grown by a percentage. The user's own settings come first.
func tuneCollector(floor, percent int64) {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	collector.Lock()
	collector.floor, collector.percent = floor, percent
	collector.Unlock()
	setGrowth()
	collector.start.Do(func() { afterEachCollection(setGrowth) })
}

// setGrowth sets how far the heap may grow before the next collection.
func setGrowth() {
	collector.Lock()
	defer collector.Unlock()
	live := readMetric("/gc/heap/live:bytes")
	if grown := live + live*collector.percent/100; grown < collector.floor {
		debug.SetMemoryLimit(collector.floor)
		debug.SetGCPercent(-1)
		// The limit counts the runtime's own memory too, which grows with the number of cores.
		if grown < readMetric("/gc/heap/goal:bytes") {
			return
		}
	}
	debug.SetGCPercent(int(collector.percent))
	debug.SetMemoryLimit(math.MaxInt64)
}

func readMetric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

func afterEachCollection(work func()) {
	runtime.AddCleanup(new([64]byte), func(work func()) {
		work()
		afterEachCollection(work)
	}, work)
}
