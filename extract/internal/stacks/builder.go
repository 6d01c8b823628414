// Package stacks makes a profile of sampled call stacks, and reads the texts
// that hold them: collapsed stacks, and what "jfr print" prints.
package stacks

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// The limits on one input.
const (
	MaxFrames    = 4_000_000 // distinct chains of callers
	MaxNameBytes = 64 << 20  // of distinct symbols
	MaxDepth     = 8192      // a deeper stack loses its outermost frames; JFR records at most 2,048
	maxSamples   = 1 << 60

	nameCost = 128 // what a symbol takes besides its bytes
)

// truncated stands for the callers that a stack has lost.
const truncated = "[truncated]"

// A Builder merges stacks.
type Builder struct {
	stacks  artifact.Stacks
	symbols map[string]int32
	frames  map[[2]int32]int32 // by caller and symbol
	samples int64

	frameCount, nameBytes int // of all its profiles
}

// Symbol returns the number that stands for a name in [Builder.Add].
func (b *Builder) Symbol(name string) int32 {
	id, known := b.symbols[name]
	if !known {
		if b.symbols == nil {
			b.symbols, b.frames = map[string]int32{}, map[[2]int32]int32{}
		}
		id, name = int32(len(b.stacks.Symbols)), strings.Clone(name)
		b.stacks.Symbols, b.symbols[name] = append(b.stacks.Symbols, strings.ToValidUTF8(name, "\uFFFD")), id
		b.nameBytes += len(name) + nameCost
	}
	return id
}

// Add counts samples of a stack, which is given innermost first. cut says that it lacks its outermost frames.
func (b *Builder) Add(stack []int32, cut bool, samples int64) {
	if len(stack) == 0 || samples <= 0 || b.Err() != nil {
		return
	}
	at := int32(-1)
	if cut || len(stack) > MaxDepth {
		at, stack = b.frame(at, b.Symbol(truncated)), stack[:min(len(stack), MaxDepth)]
	}
	for _, symbol := range slices.Backward(stack) {
		at = b.frame(at, symbol)
	}
	samples = min(samples, maxSamples+1)
	b.stacks.Frames[at].Self += samples
	b.samples += samples
}

func (b *Builder) frame(caller, symbol int32) int32 {
	at, known := b.frames[[2]int32{caller, symbol}]
	if !known {
		at = int32(len(b.stacks.Frames))
		b.stacks.Frames = append(b.stacks.Frames, artifact.StackFrame{Caller: caller, Symbol: symbol})
		b.frames[[2]int32{caller, symbol}] = at
		b.frameCount++
	}
	return at
}

// Err tells of a limit that has been passed.
func (b *Builder) Err() error {
	switch {
	case b.frameCount > MaxFrames:
		return fmt.Errorf("the profile is over the limit of %d million distinct frames", MaxFrames/1_000_000)
	case b.nameBytes > MaxNameBytes:
		return fmt.Errorf("the profile is over the limit of %d MB of distinct symbols", MaxNameBytes>>20)
	case b.samples > maxSamples:
		return fmt.Errorf("the profile is over the limit of %d samples", int64(maxSamples))
	}
	return nil
}

// Empty reports whether there are no samples yet.
func (b *Builder) Empty() bool { return b.samples == 0 }

// Profile returns the profile so far, with its symbols by self time, and starts another.
func (b *Builder) Profile(format string) artifact.Artifact {
	self := make([]int64, len(b.stacks.Symbols))
	for _, f := range b.stacks.Frames {
		self[f.Symbol] += f.Self
	}
	a := artifact.Artifact{Kind: artifact.Profile, Format: format, Samples: b.samples, Stacks: new(b.stacks)}
	for i, n := range self {
		if n > 0 {
			percent := math.Round(1e6*float64(n)/float64(b.samples)) / 1e4
			a.Hotspots = append(a.Hotspots, artifact.Hotspot{Percent: percent, Symbol: b.stacks.Symbols[i], Samples: n})
		}
	}
	slices.SortFunc(a.Hotspots, func(x, y artifact.Hotspot) int {
		return cmp.Or(cmp.Compare(y.Samples, x.Samples), strings.Compare(x.Symbol, y.Symbol))
	})
	*b = Builder{frameCount: b.frameCount, nameBytes: b.nameBytes}
	return a
}
