package email

import "strings"

// Sender returns the name and address in a From field. Besides the standard
// forms it reads Pipermail's "ada at example.org (Ada Example)".
func Sender(from string) (name, address string) {
	from = Decode(from)
	open := strings.LastIndexByte(from, '<')
	comment := strings.Index(from, " (")
	switch {
	case comment >= 0 && strings.HasSuffix(from, ")") && !strings.Contains(from[:comment], ">"):
		name, address = from[comment+2:len(from)-1], from[:comment]
		address = address[strings.LastIndexByte(address, '<')+1:]
	case open >= 0:
		name = from[:open]
		address, _, _ = strings.Cut(from[open+1:], ">")
	default:
		address = from
	}
	name, address = unquote(name), Address(address)
	if !strings.Contains(address, "@") && name == "" {
		return unquote(address), ""
	}
	if name == "" || Address(name) == address {
		name = address
	}
	return name, address
}

var quotedPairs = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\(`, "(", `\)`, ")")

func unquote(name string) string {
	name = strings.TrimSpace(name)
	if n := len(name); n >= 2 && (name[0] == '"' || name[0] == '\'') && name[n-1] == name[0] {
		name = strings.TrimSpace(name[1 : n-1])
	}
	return quotedPairs.Replace(name)
}

// Address undoes an archive's disguise of a mail address.
func Address(s string) string {
	s = strings.TrimSpace(s)
	if strings.Contains(s, "@") {
		return s
	}
	for _, at := range []string{" at ", "(a)"} {
		if user, host, ok := strings.Cut(s, at); ok && !strings.Contains(user, " ") && !strings.Contains(host, " ") {
			return user + "@" + host
		}
	}
	return s
}
