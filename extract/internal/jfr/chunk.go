package jfr

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/stacks"
)

// A recording gathers what its chunks hold.
type recording struct {
	stacks.Builder
	run *artifact.Run

	description []byte // of the last chunk's types
	classes     map[uint64]*class
}

// A chunk knows where its constants are, and decodes only those that a sample refers to.
type chunk struct {
	*recording
	data []byte

	constants map[constant]int // where each starts
	samples   map[constant]int64
	jvm       value
	symbols   map[constant]int32 // of methods
	work      int                // bytes that may still be decoded for symbols
}

// A constant is a key in the pool of a class.
type constant struct {
	class *class
	key   uint64
}

// A value is a place in the chunk, with the type of what stands there.
type value struct {
	cursor
	class *class
}

const checkpointEvent = 1

// pooledClasses are the pools that a stack or a JVM's options refer to.
var pooledClasses = []string{
	"jdk.types.StackTrace", "jdk.types.Method", "java.lang.Class", "jdk.types.Symbol", stringClass,
}

// mostDecoded bounds the work that constants cause by referring to each other, as a multiple of the chunk's size.
const mostDecoded = 64

// learnTypes reads a chunk's types unless they are the last one's, as they are until a program adds an event.
func (r *recording) learnTypes(chunk []byte) error {
	description, err := describedTypes(chunk)
	if err == nil && !bytes.Equal(description, r.description) {
		r.description = bytes.Clone(description)
		r.classes, err = readClasses(description)
	}
	return err
}

func (r *recording) readChunk(data []byte) error {
	if err := r.learnTypes(data); err != nil {
		return err
	}
	k := chunk{
		recording: r, data: data, work: mostDecoded * len(data),
		constants: map[constant]int{}, samples: map[constant]int64{}, symbols: map[constant]int32{},
	}
	if err := k.readEvents(); err != nil {
		return err
	}
	if k.jvm.class != nil {
		r.run = stacks.JVM(k.text(k.get(k.jvm, "jvmVersion")), k.text(k.get(k.jvm, "jvmArguments")))
	}
	byKey := func(a, b constant) int { return cmp.Compare(a.key, b.key) }
	for _, stack := range slices.SortedFunc(maps.Keys(k.samples), byKey) {
		k.addStack(k.lookUp(stack), k.samples[stack])
	}
	if k.work < 0 {
		return errDamaged
	}
	return r.Err()
}

func (k *chunk) readEvents() error {
	for at := headerSize; at < len(k.data); {
		c := cursor{data: k.data, at: at}
		size, kind := c.number(), c.number()
		if c.bad || size < uint64(c.at-at) || size > uint64(len(k.data)-at) {
			return errDamaged
		}
		at += int(size)
		c.data = k.data[:at]
		if !k.readEvent(c, kind) {
			return errDamaged
		}
		if len(k.constants)+len(k.samples) > MaxConstants {
			return fmt.Errorf("it is over the limit of %d million stacks, methods and names", MaxConstants/1_000_000)
		}
	}
	return nil
}

func (k *chunk) readEvent(c cursor, kind uint64) (ok bool) {
	switch class := k.classes[kind]; {
	case kind == checkpointEvent:
		k.readPools(&c)
	case class == nil:
	case class.name == stacks.SampleEvent:
		var f *field
		c, f = c.field(class, "stackTrace")
		k.samples[constant{f.class, c.number()}]++
	case class.name == stacks.JVMEvent:
		k.jvm = value{c, class}
	}
	return !c.bad
}

func (k *chunk) readPools(c *cursor) {
	for range len([...]string{"start", "duration", "offset of the last", "purpose"}) {
		c.number()
	}
	for pools := c.count(); pools > 0 && !c.bad; pools-- {
		class := k.classes[c.number()]
		wanted := class != nil && slices.Contains(pooledClasses, class.name)
		for n := c.count(); n > 0 && !c.bad; n-- {
			if key := c.number(); wanted && len(k.constants) <= MaxConstants {
				k.constants[constant{class, key}] = c.at
			}
			c.skip(class, 0)
		}
	}
}

// lookUp returns a value with no class for a constant that is absent.
func (k *chunk) lookUp(c constant) value {
	at, found := k.constants[c]
	if !found || k.work < 0 {
		return value{}
	}
	return value{cursor{data: k.data, at: at}, c.class}
}

// get returns a field of v, from its pool if it is in one.
func (k *chunk) get(v value, name string) value {
	c, f := v.field(v.class, name)
	if k.work -= c.at - v.at; f.pooled {
		return k.lookUp(constant{f.class, c.number()})
	}
	return value{c, f.class}
}

// text returns a string or a symbol.
func (k *chunk) text(v value) string {
	if v.class != nil && v.class.name != stringClass {
		v = k.get(v, "string")
	}
	start := v.at
	s, key := v.text()
	if k.work -= v.at - start; key != 0 {
		v = k.lookUp(constant{v.class, key})
		start = v.at
		s, _ = v.text()
		k.work -= v.at - start
	}
	return s
}

func (k *chunk) addStack(trace value, samples int64) {
	truncated := k.get(trace, "truncated")
	frames := k.get(trace, "frames")
	var stack []int32
	start := frames.at
	for n := min(frames.count(), stacks.MaxDepth+1); n > 0 && !frames.bad && k.Err() == nil; n-- {
		c, f := frames.field(frames.class, "method")
		stack = append(stack, k.symbol(constant{f.class, c.number()}))
		frames.skip(frames.class, 0)
	}
	k.work -= frames.at - start
	k.Add(stack, truncated.byte() != 0, samples)
}

func (k *chunk) symbol(method constant) int32 {
	id, known := k.symbols[method]
	if known {
		return id
	}
	m := k.lookUp(method)
	if m.class == nil {
		return k.Symbol("[unknown]")
	}
	class := k.text(k.get(k.get(m, "type"), "name"))
	id = k.Symbol(stacks.MethodSymbol(class, k.text(k.get(m, "name")), k.text(k.get(m, "descriptor"))))
	k.symbols[method] = id
	return id
}
