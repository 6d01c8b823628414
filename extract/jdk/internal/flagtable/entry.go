package flagtable

import (
	"math/big"
	"slices"
	"strings"
)

// A State is what a JDK does with an option's name.
type State string

// The states. The zero State is that of a name which the table lacks.
const (
	Absent  State = "absent"  // the JVM refuses to start
	Debug   State = "debug"   // only a debug build has it
	Ignored State = "ignored" // the JVM warns, and starts
	Live    State = "live"
)

// The types of a live flag. Launcher options, intrinsics and compile commands have none.
const (
	Bool   = "bool"
	Int    = "int"
	Uint   = "uint"
	Double = "double"
	String = "string"
	List   = "list" // a string that grows when the flag is repeated
)

// Ergonomic is the default of a flag that the JVM sets from the machine or the collector.
const Ergonomic = "*"

// An Entry is what one JDK was seen to do with one name.
type Entry struct {
	State      State
	Type       string
	Default    string
	Unlock     string // "diagnostic", "experimental" or ""
	X86        bool   // the flag is declared by the x86 port
	Deprecated bool
	Range      Span // as the flag declares it
	// Sure is set where some value in range stopped the JVM. It lists, between commas, the values
	// and spans that did not, or is "none".
	Sure string
}

// A Span is "low..high" or one value. An end that is left out is open.
type Span string

// Holds reports whether the span includes value.
func (s Span) Holds(value string) bool {
	low, high, isRange := strings.Cut(string(s), "..")
	if !isRange {
		return s == "" || value == low
	}
	n, ok := new(big.Rat).SetString(value)
	if !ok {
		return false
	}
	least, hasLow := new(big.Rat).SetString(low)
	most, hasHigh := new(big.Rat).SetString(high)
	return (!hasLow || n.Cmp(least) >= 0) && (!hasHigh || n.Cmp(most) <= 0)
}

// IsSure reports whether no probe casts doubt on value.
func (e Entry) IsSure(value string) bool {
	return slices.ContainsFunc(strings.Split(e.Sure, ","), func(s string) bool { return Span(s).Holds(value) })
}

// String gives the entry as the table has it: "bool =true diagnostic".
func (e Entry) String() string {
	words := []string{e.Type}
	if e.Type == "" {
		words[0] = string(e.State)
	}
	add := func(wanted bool, word string) {
		if wanted {
			words = append(words, word)
		}
	}
	add(e.Default != "", "="+e.Default)
	add(e.Unlock != "", e.Unlock)
	add(e.X86, "x86")
	add(e.Deprecated, "deprecated")
	add(e.Range != "", "range:"+string(e.Range))
	add(e.Sure != "", "sure:"+e.Sure)
	return strings.Join(words, " ")
}

func parseEntry(words []string) Entry {
	e := Entry{State: State(words[0])}
	if !slices.Contains([]State{Absent, Debug, Ignored, Live}, e.State) {
		e.State, e.Type = Live, words[0]
	}
	for _, word := range words[1:] {
		switch key, value, _ := strings.Cut(word, ":"); {
		case word[0] == '=':
			e.Default = word[1:]
		case key == "x86":
			e.X86 = true
		case key == "deprecated":
			e.Deprecated = true
		case key == "range":
			e.Range = Span(value)
		case key == "sure":
			e.Sure = value
		default:
			e.Unlock = word
		}
	}
	return e
}
