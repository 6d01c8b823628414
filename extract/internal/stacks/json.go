package stacks

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// MaxEventBytes limits one event of "jfr print --json", which spells a frame in about 2 KB.
const MaxEventBytes = 16 << 20

var jsonOpeningRE = regexp.MustCompile(`^\s*\{\s*"recording"\s*:\s*\{\s*"events"\s*:\s*\[`)

// IsJSON recognises the output of "jfr print --json".
func IsJSON(head string) bool { return jsonOpeningRE.MatchString(head) }

type jsonEvent struct {
	Type   string
	Values struct {
		JVMVersion, JVMArguments string
		StackTrace               struct {
			Truncated bool
			Frames    []struct{ Method *jsonMethod }
		}
	}
}

type jsonMethod struct {
	Type             struct{ Name string }
	Name, Descriptor string
}

// ReadJSON reads the output of "jfr print --json", an event at a time.
func ReadJSON(in io.Reader) ([]artifact.Artifact, error) {
	window := &io.LimitedReader{R: in, N: MaxEventBytes}
	events := json.NewDecoder(window)
	for range len([...]string{"{", "recording", "{", "events", "["}) {
		if _, err := events.Token(); err != nil {
			return nil, fmt.Errorf("jfr's JSON: %w", err)
		}
	}
	var b Builder
	var run *artifact.Run
	for ; events.More() && b.Err() == nil; window.N = MaxEventBytes {
		e, err := nextEvent(events)
		switch {
		case err != nil && window.N == 0:
			return nil, fmt.Errorf("an event is over the limit of %d MB", MaxEventBytes>>20)
		case err != nil:
			return nil, fmt.Errorf("jfr's JSON, near byte %d: %w", events.InputOffset(), err)
		case e.Type == JVMEvent:
			run = JVM(e.Values.JVMVersion, e.Values.JVMArguments)
		case e.Type == SampleEvent:
			b.addEvent(e)
		}
	}
	return b.Recording("jfr-print", run)
}

// nextEvent lets pass an event whose fields have the names of those that are read, and other types.
func nextEvent(events *json.Decoder) (e jsonEvent, err error) {
	if err = events.Decode(&e); errors.As(err, new(*json.UnmarshalTypeError)) && e.Type != SampleEvent {
		err = nil
	}
	return e, err
}

func (b *Builder) addEvent(e jsonEvent) {
	var stack []int32
	for _, f := range e.Values.StackTrace.Frames {
		if m := f.Method; m != nil {
			stack = append(stack, b.Symbol(MethodSymbol(m.Type.Name, m.Name, m.Descriptor)))
		}
	}
	b.Add(stack, e.Values.StackTrace.Truncated, 1)
}

// Recording returns the one profile of a recording, or why there is none.
func (b *Builder) Recording(format string, run *artifact.Run) ([]artifact.Artifact, error) {
	if err := b.Err(); err != nil {
		return nil, err
	}
	if b.Empty() {
		return nil, errNoSamples
	}
	a := b.Profile(format)
	a.Run = run
	return []artifact.Artifact{a}, nil
}
