package jfr

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
)

// A class is a type of event, constant or field.
type class struct {
	name   string
	fields []field
	// numbers says of how many a value consists, if it has nothing else. So do
	// the frames of stacks, which are most of a large recording.
	numbers int
}

func (c *class) isNumber() bool {
	return c != nil && (c.name == "char" || c.name == "short" || c.name == "int" || c.name == "long")
}

func (c *class) countNumbers() int {
	if c.isNumber() {
		return 1
	}
	if slices.ContainsFunc(c.fields, func(f field) bool { return f.array || !f.pooled && !f.class.isNumber() }) {
		return 0
	}
	return len(c.fields)
}

type field struct {
	name          string
	class         *class
	classID       uint64
	pooled, array bool
}

const stringClass = "java.lang.String"

// A metadata reads the tree of elements that describes a chunk's types.
type metadata struct {
	cursor
	strings []string
	classes map[uint64]*class
}

// describedTypes returns what the metadata event, which a chunk's header points to, says of types.
func describedTypes(chunk []byte) ([]byte, error) {
	offset := binary.BigEndian.Uint64(chunk[24:])
	if offset < headerSize || offset >= uint64(len(chunk)) {
		return nil, errDamaged
	}
	c := cursor{data: chunk[offset:]}
	size := c.number()
	if size > MaxMetadataBytes {
		return nil, fmt.Errorf("its metadata is over the limit of %d MB", MaxMetadataBytes>>20)
	}
	for range len([...]string{"type", "start", "duration", "id"}) {
		c.number()
	}
	description := c.take(max(0, int(size)-c.at))
	if len(description) == 0 {
		return nil, errDamaged
	}
	return description, nil
}

// readClasses gives the classes of a description by their ids.
func readClasses(description []byte) (map[uint64]*class, error) {
	m := metadata{cursor: cursor{data: description}, classes: map[uint64]*class{}}
	for n := m.count(); n > 0 && !m.bad; n-- {
		s, _ := m.text()
		m.strings = append(m.strings, s)
	}
	if m.element(nil, 0); m.bad {
		return nil, errDamaged
	}
	for _, c := range m.classes {
		for i := range c.fields {
			c.fields[i].class = m.classes[c.fields[i].classID]
		}
		c.numbers = c.countNumbers()
	}
	return m.classes, nil
}

// element reads an element with its children. in is the class that it stands in, if any.
func (m *metadata) element(in *class, depth int) {
	name, attrs := m.string(), map[string]string{}
	for n := m.count(); n > 0 && !m.bad; n-- {
		// Most elements are annotations, whose attributes are not worth a map.
		if key, value := m.string(), m.string(); name == "class" || name == "field" {
			attrs[key] = value
		}
	}
	id := func(key string) uint64 {
		n, _ := strconv.ParseUint(attrs[key], 10, 64)
		return n
	}
	switch {
	case depth > deepestValue:
		m.fail()
	case name == "class":
		in = &class{name: attrs["name"]}
		m.classes[id("id")] = in
	case name == "field" && in != nil:
		in.fields = append(in.fields, field{
			name: attrs["name"], classID: id("class"), pooled: attrs["constantPool"] == "true", array: id("dimension") > 0,
		})
	}
	for n := m.count(); n > 0 && !m.bad; n-- {
		m.element(in, depth+1)
	}
}

// longestName is more than the name of any element, attribute, class or field. Labels and descriptions are not read.
const longestName = 256

func (m *metadata) string() string {
	i := m.number()
	if i >= uint64(len(m.strings)) {
		m.fail()
		return ""
	}
	return m.strings[i][:min(len(m.strings[i]), longestName)]
}
