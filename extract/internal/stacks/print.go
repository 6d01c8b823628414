package stacks

import (
	"errors"
	"iter"
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// The events that are read of a recording.
const (
	SampleEvent = "jdk.ExecutionSample"
	JVMEvent    = "jdk.JVMInformation"
)

// errNoSamples is the fault of a recording that cannot make a profile.
var errNoSamples = errors.New("the recording has no " + SampleEvent + " events; record with settings=profile")

var printedEventRE = regexp.MustCompile(`^\s*jdk\.\w+ \{\r?\n +startTime = `)

// IsPrinted recognises the output of "jfr print".
func IsPrinted(head string) bool { return printedEventRE.MatchString(head) }

// ReadPrinted reads numbered lines:
//
//	jdk.ExecutionSample {
//	  startTime = 10:14:03.512 (2025-03-01)
//	  stackTrace = [
//	    org.example.Cart.total(List) line: 24
//	    ...
//	  ]
//	}
func ReadPrinted(lines iter.Seq2[int, string]) ([]artifact.Artifact, error) {
	var r printReader
	for _, line := range lines {
		if r.read(strings.TrimSpace(line)); r.Err() != nil {
			break
		}
	}
	return r.Recording("jfr-print", JVM(r.version, r.options))
}

type printReader struct {
	Builder
	event            string
	inStack, cut     bool
	stack            []int32
	version, options string
}

func (r *printReader) read(line string) {
	switch {
	case strings.HasPrefix(line, "jdk.") && strings.HasSuffix(line, " {"):
		r.event, r.inStack = strings.TrimSuffix(line, " {"), false
	case r.event == JVMEvent:
		if name, value, _ := strings.Cut(line, ` = "`); name == "jvmVersion" {
			r.version = strings.TrimSuffix(value, `"`)
		} else if name == "jvmArguments" {
			r.options = strings.TrimSuffix(value, `"`)
		}
	case r.event != SampleEvent:
	case line == "stackTrace = [":
		r.inStack, r.cut, r.stack = true, false, r.stack[:0]
	case !r.inStack || line == "":
	case line == "]":
		r.Add(r.stack, r.cut, 1)
		r.inStack = false
	case line == "..." || len(r.stack) == MaxDepth:
		r.cut = true
	default:
		symbol, _, _ := strings.Cut(line, " line: ")
		r.stack = append(r.stack, r.Symbol(symbol))
	}
}

var releaseRE = regexp.MustCompile(`JRE \(([^()]+)\)`)

// JVM makes a Run of the fields of a [JVMEvent]; it is nil if there was none.
func JVM(version, options string) *artifact.Run {
	if version == "" {
		return nil
	}
	if m := releaseRE.FindStringSubmatch(version); m != nil {
		version = "JDK " + m[1]
	}
	return &artifact.Run{VMVersion: strings.ToValidUTF8(version, ""), VMOptions: strings.ToValidUTF8(options, "")}
}

// MethodSymbol spells a method as the jfr tool does: "org.example.Cart.total(List, int[])".
func MethodSymbol(class, name, descriptor string) string {
	var params []string
	rest, _, _ := strings.Cut(strings.TrimPrefix(descriptor, "("), ")")
	for rest != "" {
		bare := strings.TrimLeft(rest, "[")
		brackets, param := strings.Repeat("[]", len(rest)-len(bare)), ""
		if object, is := strings.CutPrefix(bare, "L"); is {
			param, rest, _ = strings.Cut(object, ";")
			param = param[strings.LastIndexByte(param, '/')+1:]
		} else if rest = bare; bare != "" {
			param, rest = primitives[bare[0]], bare[1:]
		}
		params = append(params, param+brackets)
	}
	return strings.ReplaceAll(class, "/", ".") + "." + name + "(" + strings.Join(params, ", ") + ")"
}

var primitives = map[byte]string{
	'B': "byte", 'C': "char", 'D': "double", 'F': "float", 'I': "int", 'J': "long", 'S': "short", 'Z': "boolean",
}
