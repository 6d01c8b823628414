package email

import "strings"

// unflow joins the lines that format=flowed (RFC 3676) wrapped, which gives
// tables and assembly their rows back.
func unflow(text string, deleteSpace bool) string {
	var out strings.Builder
	out.Grow(len(text))
	open, openDepth := false, 0
	for line := range strings.SplitSeq(text, "\n") {
		rest := strings.TrimLeft(line, ">")
		depth := len(line) - len(rest)
		rest = strings.TrimPrefix(rest, " ")
		if open && (depth != openDepth || rest == "-- ") {
			out.WriteByte('\n')
			open = false
		}
		if !open && depth > 0 {
			out.WriteString(line[:depth])
			if rest != "" {
				out.WriteByte(' ')
			}
		}
		open, openDepth = strings.HasSuffix(rest, " ") && rest != "-- ", depth
		if open && deleteSpace {
			rest = rest[:len(rest)-1]
		}
		out.WriteString(rest)
		if !open {
			out.WriteByte('\n')
		}
	}
	return out.String()
}
