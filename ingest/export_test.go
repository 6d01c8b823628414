package ingest

// The tests are outside the package, since they read their files through package archive.

const (
	MaxPostText     = maxPostText
	MaxNameSize     = maxNameSize
	MaxRecordValues = maxRecordValues
	MaxComments     = maxComments
	RankJiraXML     = rankJiraXML
)

var (
	ParseFormat = parseFormat
	WebURL      = webURL
)

// Shown leaves out what only serves to combine copies.
func Shown(p Post) Post {
	p.absent, p.typed = 0, false
	return p
}

func WithNothingAbsent(p Post) Post {
	p.absent = 0
	return p
}
