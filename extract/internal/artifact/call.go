package artifact

import (
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
)

// A Call is one call site of an inlining tree.
type Call struct {
	Depth   int    `json:"depth"`           // 0 is outermost
	Parent  int    `json:"parent"`          // index of the caller in Calls, or -1 if it is not shown
	BCI     int    `json:"bci"`             // -1 if the author cut it off
	Method  string `json:"method"`          // as written: "java.lang.invoke.MethodHandle::asType"
	Bytes   *int   `json:"bytes,omitempty"` // nil for an unloaded callee
	Inlined bool   `json:"inlined"`
	Reason  string `json:"reason,omitempty"` // as written, less "failed to inline: "
	// Flag names the VM flag, command or annotation that governs a failure.
	Flag      string     `json:"flag,omitempty"`
	Receivers []Receiver `json:"receivers,omitempty"`
	// JDK 25 prints all attempts at a site on one line. Earlier holds the verdicts
	// before Reason, and Target the callee that a later attempt found, if another.
	Earlier []string `json:"earlier,omitempty"`
	Target  string   `json:"target,omitempty"`
	Line    int      `json:"line"`
}

// A Receiver is one entry of a call site's type profile.
type Receiver struct {
	Class string `json:"class"`
	Count int64  `json:"count"`
	Total int64  `json:"total"`
}

// A Compilation is the PrintCompilation header above an inlining tree.
type Compilation struct {
	ID     int    `json:"id"`
	Tier   int    `json:"tier,omitempty"`
	Method string `json:"method"`
	Bytes  int    `json:"bytes,omitempty"`
	OSR    bool   `json:"osr,omitempty"`
}

// IsBimorphic reports whether two lines are one site's two receivers.
func IsBimorphic(first, second *Call) bool {
	return first.BCI == second.BCI && MemberName(first.Method) == MemberName(second.Method) &&
		(first.Method != second.Method || len(second.Receivers) == 2)
}

// MemberName returns the "total" of "Cart::total".
func MemberName(method string) string {
	return method[strings.LastIndexByte(method, ':')+1:]
}

// IsRetry reports whether next is a second, successful attempt at a failed site.
// JDK 25 prints one line for the two.
func IsRetry(failed, next *Call) bool {
	return !failed.Inlined && next.Inlined && failed.Depth == next.Depth && failed.BCI == next.BCI &&
		failed.Method == next.Method
}

// LambdaForm$MH/0x00007f3ef8000800, LambdaForm$DMH007/1705736037,
// Main$$Lambda$14/0x0000000800c03000, lambda$run$3, $Proxy12
var runSpecificRE = regexp.MustCompile(`[/.+]0x[0-9a-f]+|/\d+|(\$\$Lambda|lambda\$\w*)\$\d+|(\$Proxy|\$[DB]?MH|Accessor|proxy)\d+`)

// StableName drops the numbers that the VM gives to lambdas and hidden classes, which differ in every run.
func StableName(method string) string {
	if figure.HasDigit(method) {
		method = runSpecificRE.ReplaceAllString(method, "$1$2")
	}
	return strings.ReplaceAll(method, "/", ".") // an unloaded class is written with slashes
}
