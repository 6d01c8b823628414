package ingest

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/perflore/perflore/ingest/internal/email"
	"github.com/perflore/perflore/ingest/internal/skara"
)

const (
	openJDKDomain   = "openjdk.org"
	openJDKMailHost = "mail." + openJDKDomain
)

// A mailingList is what a message says of its list. Either field may be empty.
type mailingList struct{ name, domain string }

var openJDKRecipientRE = regexp.MustCompile(`([a-z][a-z0-9]*(?:-[a-z0-9]+)+)@openjdk\.(?:org|java\.net)`)

func headerList(h *email.Header) mailingList {
	if name, domain := h.List(); name != "" || h.To == "" {
		return mailingList{name, currentHost(domain)}
	}
	// The sender's own copy has passed through no list.
	if m := openJDKRecipientRE.FindStringSubmatch(strings.ToLower(h.To + " " + h.Cc)); m != nil {
		return mailingList{m[1], openJDKDomain}
	}
	return mailingList{}
}

// NamesItsList reports whether the header of a [Mail] record says which list it went to.
func (r Record) NamesItsList() bool {
	h, _ := email.Split(r.Data)
	return headerList(&h).name != ""
}

// listName accepts a list's address for its name.
func listName(list string) string {
	name, _, _ := strings.Cut(list, "@")
	return strings.ToLower(email.Line(name))
}

// placeInList sets a mail's list and its link upstream.
func (p *Post) placeInList(r Record, said mailingList) {
	p.List = cmp.Or(listName(r.List), said.name)
	if strings.HasSuffix(r.URL, ".html") {
		if key := urlKey(r.URL); strings.HasPrefix(key, "pipermail:") {
			p.URL = r.URL
			p.join(key)
			return
		}
	}
	p.URL = r.URL
	if archive := p.hyperKittyArchive(r, said); archive != "" && p.MessageID != "" {
		p.URL = archive + "/message/" + strings.TrimPrefix(MailID(p.MessageID), "mail:") + "/"
	}
}

// hyperKittyArchive returns the page of a HyperKitty list that has the mail, or "".
func (p *Post) hyperKittyArchive(r Record, said mailingList) string {
	page := strings.TrimSuffix(r.URL, "/")
	if strings.HasSuffix(page[:strings.LastIndexByte(page, '/')+1], "/list/") {
		return page
	}
	list := p.List
	switch _, named, _ := strings.Cut(r.List, "@"); {
	case page != "":
		if !strings.Contains(page, "//mail.openjdk.") {
			return ""
		}
	case said.domain == openJDKDomain:
		list = said.name
	case said.domain != "":
		return ""
	case currentHost(named) != openJDKDomain && skara.MailHash(p.MessageID) == "" && !isOpenJDKList(list):
		return ""
	}
	if list == "" {
		return ""
	}
	// OpenJDK's HyperKitty took over all of Pipermail's history.
	return "https://" + openJDKMailHost + "/archives/list/" + list + "@" + openJDKDomain
}

// Lists whose name alone says that they are OpenJDK's. Others have a build-dev or a net-dev too.
var openJDKListRE = regexp.MustCompile(`^(?:hotspot|panama|valhalla|loom|amber|leyden|lilliput|babylon|shenandoah|zgc|graal|crac|jigsaw|mlvm|lambda|nashorn|jmh|jol|jcstress|jmc|skara|openjfx|core-libs|client-libs|serviceability|nio|code-tools|jdk\d*u?|(?:aarch32|aarch64|riscv|ppc-aix|s390x)-port)(?:-[a-z]+)*-(?:dev|use|discuss|experts|observers|comments|changes)$`)

func isOpenJDKList(name string) bool { return openJDKListRE.MatchString(name) }
