package archive

import (
	"path"
	"strings"

	"github.com/perflore/perflore/ingest/internal/email"
)

// privatePlace returns why the mail in a file is not public, by where a mail program keeps it, or "".
func privatePlace(file string, kind fileKind) string {
	folder, name := path.Dir(file), path.Base(file)
	if base := path.Base(folder); kind == kindMessage && (base == "cur" || base == "new") {
		return privateInMaildir(path.Base(path.Dir(folder)), name)
	}
	if kind == kindMessage || name == "mbox" { // Apple Mail exports "Trash.mbox/mbox"
		name = path.Base(folder)
	}
	return email.PrivateFolder(strings.TrimSuffix(strings.TrimSuffix(name, ".gz"), ".mbox"))
}

// privateInMaildir reads a folder such as ".INBOX.Trash", and the flags that end a name such as "17.host:2,ST".
func privateInMaildir(folder, name string) string {
	flags := ""
	if at := strings.LastIndex(name, "2,"); at > 0 && strings.ContainsRune(":;!", rune(name[at-1])) {
		flags = name[at:]
	}
	switch {
	case strings.Contains(flags, "T"):
		return email.Deleted
	case strings.Contains(flags, "D"):
		return email.Draft
	}
	for part := range strings.SplitSeq(folder, ".") {
		if why := email.PrivateFolder(part); why != "" {
			return why
		}
	}
	return ""
}
