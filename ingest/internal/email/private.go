package email

import (
	"slices"
	"strconv"
	"strings"
)

// Why a message is not public.
const (
	Deleted      = "deleted mail"
	Spam         = "spam"
	Draft        = "draft"
	Chat         = "chat"
	Confidential = "mail marked private or confidential"
	NoArchive    = "mail marked not to be archived"
)

// The names that mail programs give their folders, in the languages most used.
var privateFolders = map[string][]string{
	Deleted: {"trash", "bin", "deleted", "deleted items", "deleted messages", "papierkorb", "gelöschte elemente",
		"corbeille", "éléments supprimés", "papelera", "cestino", "lixeira", "papperskorgen", "корзина", "ゴミ箱", "已删除邮件"},
	Spam:  {"spam", "junk", "junk email", "junk e-mail", "junk-e-mail", "junk mail", "bulk mail", "спам", "迷惑メール", "垃圾邮件"},
	Draft: {"draft", "drafts", "unsent messages", "entwürfe", "brouillons", "borradores", "bozze", "rascunhos", "utkast", "черновики", "下書き", "草稿"},
	Chat:  {"chat", "chats"},
}

// PrivateFolder returns why the mail in a folder, or with a Gmail label, of this name is not public, or "".
func PrivateFolder(name string) string {
	name = strings.ToLower(strings.TrimSpace(name))
	for why, names := range privateFolders {
		if slices.Contains(names, name) {
			return why
		}
	}
	return ""
}

// Thunderbird's flags, in X-Mozilla-Status and X-Mozilla-Status2.
const (
	mozillaExpunged    = 0x0008
	mozillaIMAPDeleted = 0x00200000
)

// privateMark returns why a header field makes its message private, or "". The name is in lower case.
func privateMark(name, value []byte) string {
	is := func(words ...string) bool {
		first, _, _ := strings.Cut(strings.ToLower(unfold(value)), ",")
		return slices.Contains(words, first)
	}
	hasBit := func(bit uint64) bool {
		flags, _ := strconv.ParseUint(unfold(value), 16, 32)
		return flags&bit != 0
	}
	marked := func(set bool, why string) string {
		if set {
			return why
		}
		return ""
	}
	switch string(name) {
	case "x-gmail-labels":
		return privateLabel(Decode(unfold(value)))
	case "x-mozilla-status":
		return marked(hasBit(mozillaExpunged), Deleted)
	case "x-mozilla-status2":
		return marked(hasBit(mozillaIMAPDeleted), Deleted)
	case "x-status": // of mutt, Dovecot and UW IMAP
		flags := unfold(value)
		known := strings.Trim(flags, "AFDT ") == ""
		return marked(known && strings.Contains(flags, "D"), Deleted) + marked(known && strings.Trim(flags, "AF ") == "T", Draft)
	case "x-mozilla-draft-info":
		return Draft
	case "x-unsent":
		return marked(is("1"), Draft)
	case "x-spam-flag", "x-spam-status", "x-spam":
		return marked(is("yes", "true"), Spam)
	case "sensitivity": // RFC 2156
		return marked(is("personal", "private", "company-confidential"), Confidential)
	case "x-no-archive":
		return marked(is("yes"), NoArchive)
	case "x-archive":
		return marked(is("no"), NoArchive)
	}
	return ""
}

func privateLabel(labels string) string {
	for label := range strings.SplitSeq(labels, ",") {
		if why := PrivateFolder(label); why != "" {
			return why
		}
	}
	return ""
}

// Recipients returns what stands before the "@" in each address of To and Cc, in lower case.
func (h *Header) Recipients() (names []string) {
	for _, word := range strings.FieldsFunc(strings.ToLower(h.To+","+h.Cc), func(r rune) bool { return strings.ContainsRune(" \t,;:<>\"'()", r) }) {
		if name, _, ok := strings.Cut(word, "@"); ok && name != "" {
			names = append(names, name)
		}
	}
	return names
}
