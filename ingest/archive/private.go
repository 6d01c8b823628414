package archive

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"github.com/perflore/perflore/ingest/internal/email"
)

// privatePlace returns why the mail in a file is not public, by where a mail program keeps it, or "".
func privatePlace(in input, kind fileKind) string {
	return cmp.Or(privateFile(in.path, kind), privateAbove(strings.TrimPrefix(path.Dir(in.path), in.top)))
}

// privateAbove reads folders such as "mail/Trash/old" and Thunderbird's "Junk.sbd". A public list may be named "chat".
func privateAbove(folders string) string {
	for part := range strings.FieldsFuncSeq(folders, func(r rune) bool { return r == '/' || r == '.' }) {
		if why := email.PrivateFolder(part); why != "" && why != email.Chat {
			return why
		}
	}
	return ""
}

// topOf returns the folder below which names say something about mail: the one that holds what
// the user named, or a Maildir above that. Further up, "bin" or "drafts" is no mail program's.
func topOf(named string) string {
	named, _ = filepath.Abs(named) // opening the file reports a failure
	top := filepath.Dir(named)
	for folder := top; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if isMaildir(folder) {
			top = folder
		}
	}
	return filepath.ToSlash(top)
}

func privateFile(file string, kind fileKind) string {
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
