package export

import (
	"slices"
	"strings"
)

const hiddenAddress = "[address]"

// hideAddresses replaces mail addresses, also as HyperKitty and Pipermail spell
// them. It keeps every line where it is, and spares what only resembles one:
// "Foo::bar@14", "java.base@25/", a list's archive URL, a stack trace.
func hideAddresses(text string) string {
	for _, at := range []string{"@", "(a)", " at "} {
		text = hideAround(text, at)
	}
	return text
}

func hideAround(text, at string) string {
	var b strings.Builder
	kept := 0
	for next := 0; ; {
		i := strings.Index(text[next:], at)
		if i < 0 {
			break
		}
		i += next
		next = i + len(at)
		local := i - len(strings.TrimRightFunc(text[kept:i], inLocalPart)) - kept
		rest := strings.TrimLeftFunc(text[next:], inDomain)
		domain := strings.TrimRight(text[next:len(text)-len(rest)], ".-")
		if local == 0 || continuesName(text[next+len(domain):]) || !isMailDomain(strings.ToLower(domain), at == " at ") {
			continue
		}
		b.WriteString(text[kept : i-local])
		b.WriteString(hiddenAddress)
		next += len(domain)
		kept = next
	}
	if kept == 0 {
		return text
	}
	return b.String() + text[kept:]
}

func inDomain(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '.' || r == '-'
}

func inLocalPart(r rune) bool { return inDomain(r) || r == '_' || r == '+' || r == '%' }

// continuesName reports whether a seeming domain goes on as a path or a method.
func continuesName(rest string) bool {
	return strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, "::") || strings.HasPrefix(rest, "()")
}

var (
	genericDomains = strings.Fields("com org net edu gov mil int info biz name dev app xyz tech email")
	fileExtensions = strings.Fields("java class jar cpp hpp so sh md py cc ad gz js")
)

// isMailDomain is stricter with the spelling " at ", which is also English.
func isMailDomain(domain string, spelled bool) bool {
	dot := strings.LastIndexByte(domain, '.')
	top := domain[dot+1:]
	if dot < 1 || len(top) < 2 || strings.ContainsAny(top, "0123456789-") {
		return false
	}
	if !spelled {
		return len(top) == 2 || !slices.Contains(fileExtensions, top)
	}
	if strings.HasPrefix(domain, "www.") || domain == "java.io" || slices.Contains(fileExtensions, top) {
		return false
	}
	return len(top) == 2 || slices.Contains(genericDomains, top)
}
