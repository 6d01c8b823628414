// Package ingest parses a raw record into posts.
//
// Package archive gets records from files, and package source from upstream
// services. They are kept apart from parsing so that the bytes can be saved
// first and interpreted again later: [Parse] is a pure function of one record.
package ingest

import "time"

// A Format says how to parse a record. The values are stored, so they never change.
type Format string

// The formats of a [Record].
const (
	Mail           Format = "mail"            // one RFC 5322 message, from any mbox, .eml or Maildir
	MailPage       Format = "mail-page"       // one Pipermail HTML message page
	MailAttachment Format = "mail-attachment" // a text file that Pipermail scrubbed from message Parent
	JiraXML        Format = "jira-xml"        // one <item>
	JiraJSON       Format = "jira-json"       // one REST issue, with its comments
	GitHubJSON     Format = "github-json"     // one issue, pull request, comment, review comment or review
	Text           Format = "text"            // a plain or Markdown post; the first line is its title
)

// A Record is one item as it was received, with what only its container knew.
type Record struct {
	Format Format
	List   string // the mailing list, where the archive or the user named it
	// URL is where it came from: a list's archive for Mail (HyperKitty's list
	// page, or a Pipermail message page), the page or file itself for the other
	// mail formats, the site for Jira. It may be empty.
	URL    string
	Parent string    // the Message-ID that a MailAttachment belongs to
	Date   time.Time // the mbox separator's, for a message without a usable one
	Data   []byte
}
