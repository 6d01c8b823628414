// Package logcomp reads the XML of -XX:+LogCompilation.
//
// HotSpot writes one tag to a line. Reading by lines also serves for the log of
// a JVM that crashed, or that has a program's raw output in it, which is no XML.
package logcomp

import (
	"cmp"
	"html"
	"iter"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/jitlog"
)

// Is recognises a log by its first bytes.
func Is(head string) bool { return strings.Contains(head, "\n<hotspot_log version=") }

// A reader reads the logs of one or more JVMs.
type reader struct {
	logs     jitlog.Builder
	label    string
	previous string         // the name of the tag on the line before
	task     *task          // that is open
	c2Code   map[int]string // the method of each compilation that may yet be thrown away
	trap     struct{ reason, method string }
}

// Read reads numbered lines. labelOf gives the label that a line outside a log stands for, if any.
func Read(lines iter.Seq2[int, string], labelOf func(line string) string) ([]*jitlog.Log, error) {
	var r reader
	for no, line := range lines {
		at := strings.IndexByte(line, '<')
		switch {
		case at < 0:
			r.readText(strings.TrimSpace(line), labelOf)
		case at > 0 && r.previous == "args": // the closing tag is on the same line
			r.readText(strings.TrimSpace(line[:at]), labelOf)
		case strings.HasPrefix(line[at:], "<hotspot_log "):
			r.start(no)
		case r.c2Code != nil:
			r.readTag(tag(line[at+1:]), no)
		}
		if err := cmp.Or(r.logs.Err(), r.err()); err != nil {
			return nil, err
		}
	}
	logs := r.logs.Logs()
	for i, l := range logs {
		if l.Compilations == 0 {
			l.Warnings = append(l.Warnings, artifact.Warning{Line: l.LastLine, Msg: noTasks})
		} else if i == len(logs)-1 && r.c2Code != nil {
			l.Warnings = append(l.Warnings, artifact.Warning{Line: l.LastLine, Msg: cutShort})
		}
	}
	return logs, nil
}

const (
	noTasks  = "the log has no compilations: the JVM appends them when it exits, and not if it is killed"
	cutShort = "the log is cut short, and may lack all that one of the compilers did"
)

func (r *reader) start(line int) {
	r.logs.Start("log-compilation", r.label, line)
	r.logs.Log().Run = new(artifact.Run)
	r.label, r.task, r.c2Code = "", nil, map[int]string{}
}

func (r *reader) readText(text string, labelOf func(string) string) {
	switch {
	case r.c2Code == nil:
		r.label = cmp.Or(labelOf(text), r.label)
	case r.previous == "release":
		r.logs.Log().Run.VMVersion = "JDK " + html.UnescapeString(text)
	case r.previous == "args":
		r.logs.Log().Run.VMOptions = r.logs.Keep(html.UnescapeString(text))
	}
	r.previous = ""
}

func (r *reader) readTag(t tag, line int) {
	r.logs.Log().LastLine = line
	name := t.name()
	switch {
	case name == "/hotspot_log":
		r.c2Code = nil
	case name == "task":
		r.task = newTask(t, line)
	case name == "task_done" && r.task != nil:
		if t.attr("success") == "1" {
			r.logs.Add(r.logs.Compile(r.task.Compilation, r.task.compiler(), r.task.line), r.task.calls())
		}
		r.task = nil
	case r.task != nil:
		r.task.read(name, t, line)
	default:
		r.readEvent(name, t)
	}
	r.previous = name
}

// readEvent reads what happened to compiled code:
//
//	<uncommon_trap thread='7' reason='unstable_if' action='reinterpret' compile_id='92' compiler='c2'>
//	<jvms bci='10' method='org.example.Cart isEmpty ()Z' bytes='19'/>
//	</uncommon_trap>
//	<make_not_entrant thread='7' compile_id='92' compiler='c2' level='4'/>
func (r *reader) readEvent(name string, t tag) {
	switch name {
	case "nmethod":
		if strings.EqualFold(t.attr("compiler"), "c2") {
			r.c2Code[t.number("compile_id")] = r.logs.Keep(methodName(t.attr("method")))
		}
	case "make_not_entrant":
		if method := r.c2Code[t.number("compile_id")]; method != "" {
			r.logs.NotEntrant(method)
			delete(r.c2Code, t.number("compile_id"))
		}
	case "make_not_compilable":
		if t.attr("osr") != "1" {
			r.logs.NotCompilable(methodName(t.attr("method")), t.number("level"), t.attr("reason"))
		}
	case "uncommon_trap":
		r.trap.reason, r.trap.method = t.attr("reason"), ""
	case "jvms": // the last frame is the compiled method
		r.trap.method = methodName(t.attr("method"))
	case "/uncommon_trap":
		if r.trap.reason != "" && r.trap.method != "" {
			r.logs.Trap(r.trap.method, r.trap.reason)
		}
		r.trap.reason = ""
	}
}

// methodName turns "org.example.Cart total ()J" into "org.example.Cart::total".
func methodName(spelled string) string {
	class, rest, _ := strings.Cut(spelled, " ")
	name, _, _ := strings.Cut(rest, " ")
	return className(class) + "::" + name
}

// className puts dots for the slashes of JDK 8 and 11, but for that of a hidden class.
func className(spelled string) string {
	if i := strings.LastIndexByte(spelled, '/'); i >= 0 && i+1 < len(spelled) && figure.IsDigit(spelled[i+1]) {
		return strings.ReplaceAll(spelled[:i], "/", ".") + spelled[i:]
	}
	return strings.ReplaceAll(spelled, "/", ".")
}

// A tag is a line from just after its "<".
type tag string

func (t tag) name() string {
	if end := strings.IndexAny(string(t), " >"); end >= 0 {
		return string(t[:end])
	}
	return ""
}

func (t tag) attr(name string) string {
	_, rest, _ := strings.Cut(string(t), " "+name+"='")
	value, _, _ := strings.Cut(rest, "'")
	return html.UnescapeString(value)
}

// number returns 0 for an attribute that is absent.
func (t tag) number(name string) int {
	n, _ := strconv.ParseInt(t.attr(name), 10, 32)
	return int(n)
}
