package asm

import "strings"

// MayBeInstruction is a cheap test that most lines of prose and code fail.
func MayBeInstruction(text string) bool {
	s := trimBlanks(text)
	if s == "" || !isLetter(s[0]) {
		return s != "" && !neverFirst[s[0]]
	}
	if len(s) > 1 && s[0] < 'a' && isLetter(s[1]) && s[1] >= 'a' {
		return false
	}
	end := skip(s, 0, isLetter)
	switch {
	case end == len(s) || s[end] == ':' || s[end] == '\t' || s[end] == ';':
		return true
	case isDigit(s[end]) || s[end] == '.' || s[end] == '_':
		rest := s[skip(s, end, func(c byte) bool { return isWordByte(c) || c == '.' }):]
		return !strings.HasPrefix(rest, "(") && !strings.HasPrefix(rest, "@") && !strings.HasPrefix(rest, " <- ")
	case s[end] != ' ':
		return false
	}
	// Of three plain words in a row, one would have to be a prefix or "ptr".
	second := skip(s, end+1, isLetter)
	if second == end+1 || second+1 >= len(s) || s[second] != ' ' {
		return !strings.HasPrefix(s[end:], " <-") && !strings.HasPrefix(s[end:], " =")
	}
	third := s[second+1 : skip(s, second+1, isLetter)]
	return third == "" || len(third) <= 5 && (third == "ptr" || third == "PTR" || isPrefix(s[:end]))
}

var neverFirst = [256]bool{'"': true, '\'': true, '(': true, '[': true, '<': true, '#': true, '_': true, '$': true, '}': true, '@': true, '~': true}

// MayBeSure is a stricter test, which only a line that is sure by itself need
// pass. Such a line has an address, or else a comma or a "%" among its operands.
func MayBeSure(text string, punctuated bool) bool {
	s := text
	for s != "" && inMargin[s[0]] {
		s = s[1:]
	}
	end := 0
	for end < len(s) && inAddress[s[end]] {
		end++
	}
	if end == len(s) {
		return false
	}
	switch next := s[end]; {
	case end == 0, isLetter(s[0]) && next != ':' && !isBlank(next):
	case next == ':' && !punctuated && end < 6 && skip(s, 0, isDigit) == end: // a review's line of source, unless bytes follow
		rest := trimBlanks(s[end+1:])
		return len(rest) > 1 && inAddress[rest[0]] && inAddress[rest[1]]
	case next == ':', isBlank(next) && (end >= 3 || isDigit(s[0])):
		return true
	case next == '.' || next == ',': // a percentage
		return isDigit(s[0]) && end <= 3 && end+1 < len(s) && isDigit(s[end+1]) && (punctuated || strings.ContainsAny(s, ":|│"))
	}
	return punctuated && s != "" && isLetter(s[0]) && MayBeInstruction(s)
}

var inMargin, inAddress = func() (margin, address [256]bool) {
	for b := range 256 {
		margin[b] = b >= 0x80 || strings.IndexByte(" \t|?:+-=>*\\^!/", byte(b)) >= 0
		address[b] = isHex(byte(b)) || b == 'x' || b == '`'
	}
	return margin, address
}()
