package jfr

import (
	"errors"
	"strings"
)

var errDamaged = errors.New("it is damaged")

// A cursor decodes values. After a fault it gives zeros, so that a caller checks once.
type cursor struct {
	data []byte
	at   int
	bad  bool
}

func (c *cursor) fail() { c.at, c.bad = len(c.data), true }

func (c *cursor) take(n int) []byte {
	if n > len(c.data)-c.at {
		c.fail()
		return nil
	}
	c.at += n
	return c.data[c.at-n : c.at]
}

func (c *cursor) byte() byte {
	if b := c.take(1); b != nil {
		return b[0]
	}
	return 0
}

// number reads LEB128, but for a ninth byte, all of whose bits count.
func (c *cursor) number() (n uint64) {
	const last = 8
	for i, b := range c.data[c.at:] {
		if b < 0x80 || i == last {
			c.at += i + 1
			return n | uint64(b)<<(7*i)
		}
		n |= uint64(b&0x7f) << (7 * i)
	}
	c.fail()
	return 0
}

// count reads the length of a list, each of whose items takes a byte or more.
func (c *cursor) count() int {
	n := c.number()
	if n > uint64(len(c.data)-c.at) {
		c.fail()
		return 0
	}
	return int(n)
}

// The encodings of a string.
const (
	nullString = iota
	emptyString
	pooledString
	utf8String
	charString
	latin1String
)

// longestString is the most that a class file allows a name. The rest of a longer string is dropped.
const longestString = 65535

// text reads a string. If that is in the pool of strings, it returns its key.
func (c *cursor) text() (s string, key uint64) {
	switch encoding := c.byte(); encoding {
	case nullString, emptyString:
	case pooledString:
		return "", c.number()
	case utf8String:
		b := c.take(c.count())
		return string(b[:min(len(b), longestString)]), 0
	case charString, latin1String:
		var out strings.Builder
		for n := c.count(); n > 0 && !c.bad; n-- {
			if r := c.char(encoding); out.Len() < longestString {
				out.WriteRune(r)
			}
		}
		return out.String(), 0
	default:
		c.fail()
	}
	return "", 0
}

func (c *cursor) char(encoding byte) rune {
	if encoding == latin1String {
		return rune(c.byte())
	}
	return rune(c.number())
}

// deepestValue bounds the nesting of types, which in real files is 2 or 3.
const deepestValue = 16

// skipField passes over the value of a field.
func (c *cursor) skipField(f *field, depth int) {
	n := 1
	if f.array {
		n = c.count()
	}
	for ; n > 0 && !c.bad; n-- {
		if f.pooled {
			c.number()
		} else {
			c.skip(f.class, depth+1)
		}
	}
}

// skip passes over a value, which takes a byte or more.
func (c *cursor) skip(of *class, depth int) {
	if of == nil || depth > deepestValue {
		c.fail()
		return
	}
	if of.numbers > 0 {
		for range of.numbers {
			c.number()
		}
		return
	}
	switch of.name {
	case "boolean", "byte":
		c.take(1)
	case "float":
		c.take(4)
	case "double":
		c.take(8)
	case stringClass:
		c.text()
	default:
		if len(of.fields) == 0 {
			c.fail()
		}
		for i := 0; i < len(of.fields) && !c.bad; i++ {
			c.skipField(&of.fields[i], depth)
		}
	}
}

// field returns a cursor at a field of the value that c is at.
func (c cursor) field(of *class, name string) (cursor, *field) {
	for i := 0; of != nil && i < len(of.fields) && !c.bad; i++ {
		if f := &of.fields[i]; f.name == name {
			return c, f
		}
		c.skipField(&of.fields[i], 0)
	}
	c.fail()
	return c, new(field)
}
