package asm

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
)

var sections = []string{
	"[Entry Point]", "[Verified Entry Point]", "[Constants]", "[Stub Code]",
	"[Exception Handler]", "[Deopt Handler Code]", "[Deopt MH Handler Code]", "[OSR Entry Point]",
}

// IsSection reports whether s is the name that PrintAssembly gives to a part of a method.
func IsSection(s string) bool { return slices.Contains(sections, s) }

// TrimSymbolVersion drops ", version 4, compile id 946 (96 bytes)".
func TrimSymbolVersion(symbol string) string {
	symbol = strings.TrimSpace(symbol)
	if sized, ok := strings.CutSuffix(symbol, " bytes)"); ok {
		if rest := cutNumber(sized, "("); len(rest) < len(sized) && strings.TrimRight(rest, " \t") != rest {
			symbol = strings.TrimRight(rest, " \t")
		}
	}
	return cutNumber(cutNumber(symbol, ", compile id "), ", version ")
}

// cutNumber drops from the end of s a number and the title before it, if it has both.
func cutNumber(s, title string) string {
	end := len(s)
	for end > 0 && figure.IsDigit(s[end-1]) {
		end--
	}
	if rest, ok := strings.CutSuffix(s[:end], title); ok && end < len(s) {
		return rest
	}
	return s
}
