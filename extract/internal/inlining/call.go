package inlining

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// inlineSuccesses are the messages that mean inlined.
var inlineSuccesses = []string{
	"inline", "inline (hot)", "accessor", "many throws", "intrinsic",
	"(intrinsic)", "(intrinsic, virtual)", "(intrinsic, predicate)", "(intrinsic, virtual, predicate)",
	"force inline by annotation", "force inline by CompileCommand", "force inline by CompilerOracle",
	"force inline by CompileOracle", "force inline by ciReplay", "force (incremental) inline by ciReplay",
	"late inline succeeded", "late inline succeeded (method handle)", "late inline succeeded (string method)",
	"late inline succeeded (boxing method)", "late inline succeeded (vector reboxing method)",
}

// inlineNotes stand among the messages in JDK 25, and decide nothing.
var inlineNotes = []string{
	"static call node changed: trying again", "dynamic call node changed: trying again",
	"late method handle call resolution",
}

// inlineMessages lists all known messages by their first word, longest first.
var inlineMessages = func() map[string][]string {
	all := slices.Concat(inlineSuccesses, inlineNotes, slices.Collect(maps.Keys(artifact.InlineFailures)))
	slices.SortFunc(all, func(a, b string) int { return len(b) - len(a) })
	byWord := map[string][]string{}
	for _, message := range all {
		first, _, _ := strings.Cut(message, " ")
		byWord[plainWord(first)] = append(byWord[plainWord(first)], message)
	}
	return byWord
}()

// call reads a call site, with the cursor just after its "@":
//
//	@ 9   org.example.Cart::total (28 bytes)   inline (hot)
//	 \-> TypeProfile (5120/5120 counts) = org/example/Cart
func (c *wordCursor) call() (artifact.Call, bool) {
	try, call := *c, artifact.Call{Inlined: true, Line: c.lines[c.line].No} // C1 in JDK 8 says nothing of a success
	var numbered, sized bool
	if call.BCI, numbered = try.integer(); !numbered {
		return call, false
	}
	call.Method = try.next()
	call.Bytes, sized = try.codeSize()
	if !strings.Contains(call.Method, "::") && (!sized || !strings.Contains(call.Method, ".")) {
		return call, false
	}
	if probe := try; !sized && !probe.accept("failed to inline:") && probe.knownMessage() == "" {
		return call, false
	}
	for try.remark(&call) {
	}
	*c = try
	return call, true
}

// trimmedCall reads a call whose "@" and index the author cut off.
func (c *wordCursor) trimmedCall() (artifact.Call, bool) {
	try, call := *c, artifact.Call{BCI: -1, Line: c.lines[c.line].No}
	if call.Method = try.next(); !strings.Contains(call.Method, "::") || try.line != c.line {
		return call, false
	}
	call.Bytes, _ = try.codeSize()
	if probe := try; call.Bytes == nil || !probe.accept("failed to inline:") && probe.knownMessage() == "" {
		return call, false
	}
	for try.remark(&call) {
	}
	*c = try
	return call, true
}

// remark reads one of the things that follow a callee. JDK 25 puts every
// attempt at a site on one line, and the last verdict stands.
func (c *wordCursor) remark(call *artifact.Call) bool {
	if c.accept("callee changed to") {
		target := c.next()
		c.codeSize()
		// Before a type profile, the "callee" is the caller.
		if !strings.HasSuffix(c.peek(), "->") && target != call.Method {
			call.Target = target
		}
		return true
	}
	if r, ok := c.typeProfile(); ok {
		call.Receivers = append(call.Receivers, r)
		return true
	}
	failed := c.accept("failed to inline:")
	message := c.knownMessage()
	if message == "" && (failed || call.Reason == "" && !c.atLineEnd()) {
		message = c.unknownMessage()
	}
	if message == "" && !failed {
		return false
	}
	if !slices.Contains(inlineNotes, message) {
		if call.Reason != "" {
			call.Earlier = append(call.Earlier, call.Reason)
		}
		call.Reason, call.Inlined = message, !failed && meansInlined(message)
	}
	return true
}

func (c *wordCursor) knownMessage() string {
	for _, message := range inlineMessages[plainWord(c.peek())] {
		if try := *c; try.accept(message) && (try.line == c.line || !c.atLineEnd() || try.endsMessage()) {
			*c = try
			return message
		}
	}
	return ""
}

// endsMessage tells a wrapped message from prose that opens with "inline".
func (c wordCursor) endsMessage() bool {
	next := c.peek()
	return c.atLineEnd() || !isLowerWord(next) || next == "callee" || next == "failed" ||
		inlineMessages[plainWord(next)] != nil
}

func isLowerWord(word string) bool {
	return word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz'.,") == ""
}

// unknownMessage reads words up to a wide gap, or to an arrow or comment of the author's.
func (c *wordCursor) unknownMessage() string {
	var words []string
	for try := *c; ; *c = try {
		word := try.next()
		if word == "" || strings.IndexByte(`@\/#*`, word[0]) >= 0 ||
			len(word) > 1 && strings.Trim(word[:2], "<-=!") == "" {
			break
		}
		if len(words) == 0 && (word[0]|0x20 < 'a' || word[0]|0x20 > 'z' || strings.Trim(word, "s!m") == "") {
			break
		}
		words = append(words, word)
		if try.atLineEnd() || strings.HasPrefix(try.rest(), "  ") {
			*c = try
			break
		}
	}
	return strings.Join(words, " ")
}

// meansInlined also serves for a message that was cut short or is new.
func meansInlined(message string) bool {
	first, _, _ := strings.Cut(message, " ")
	return first == "inline" || first == "inlined" || first == "force" ||
		strings.HasPrefix(message, "late inline") && !strings.Contains(message, "fail") ||
		slices.Contains(inlineSuccesses, message)
}

// typeProfile reads `\-> TypeProfile (2560/5120 counts) = org/example/Cart`.
func (c *wordCursor) typeProfile() (artifact.Receiver, bool) {
	try := *c
	if !strings.HasSuffix(try.next(), "->") || !try.accept("TypeProfile") {
		return artifact.Receiver{}, false
	}
	count, total, _ := strings.Cut(strings.TrimPrefix(try.next(), "("), "/")
	n, countErr := strconv.ParseInt(count, 10, 64)
	of, totalErr := strconv.ParseInt(total, 10, 64)
	if countErr != nil || totalErr != nil || !try.accept("counts) =") {
		return artifact.Receiver{}, false
	}
	r := artifact.Receiver{Class: try.next(), Count: n, Total: of}
	*c = try
	return r, true
}
