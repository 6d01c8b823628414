-- These tables are the only truth: they change by migration alone. Each
-- "Format" line begins the step from the format before. A released step never changes.

-- Format 1.

-- record: one message, issue or comment as it was received.
CREATE TABLE record (
    id     INTEGER PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,
    format TEXT NOT NULL,
    list   TEXT NOT NULL,
    url    TEXT NOT NULL,
    parent TEXT NOT NULL,
    date   INTEGER,          -- Unix seconds
    data   BLOB NOT NULL     -- zstd
) STRICT;

-- source: where each configured source's sync stands.
CREATE TABLE source (
    name   TEXT PRIMARY KEY,
    cursor TEXT NOT NULL DEFAULT '',
    status TEXT NOT NULL DEFAULT '{}'  -- JSON
) STRICT;

-- citation: issues that no source selects, and that sync fetches because a thread cites them.
CREATE TABLE citation (
    key TEXT PRIMARY KEY,
    due INTEGER NOT NULL  -- when to fetch it again
) STRICT;

-- correction: a user's word on a thread's class, or on one of its links.
CREATE TABLE correction (
    id      INTEGER PRIMARY KEY,  -- a later one overrides an earlier
    subject TEXT NOT NULL,        -- the key of a post in the thread, so that it outlives merges
    field   TEXT NOT NULL,        -- 'class' or 'link'
    target  TEXT NOT NULL,        -- of a link
    value   TEXT NOT NULL,        -- the class or link type; '' removes the link
    date    INTEGER NOT NULL
) STRICT;

-- meta: small settings, such as which code made the derived tables.
CREATE TABLE meta (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- Format 2.

-- forgotten: what the user took out, and what sync and import therefore leave out. It holds ids, and no text.
CREATE TABLE forgotten (
    id    INTEGER PRIMARY KEY,
    kind  TEXT NOT NULL,  -- 'post', 'thread', 'list' or 'source'
    name  TEXT NOT NULL,  -- its id or name
    keys  TEXT NOT NULL,  -- JSON: those of the posts; none for a list or source
    lists TEXT NOT NULL,  -- that they came from, sorted, a line each
    date  INTEGER NOT NULL,
    UNIQUE (kind, name)
) STRICT;

-- admitted: the records whose private material the user asked for.
CREATE TABLE admitted (
    digest BLOB PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- found: the issues that each search has found. A record does not say how it came.
CREATE TABLE found (
    search TEXT NOT NULL,     -- the source's name
    issue  INTEGER NOT NULL,  -- 64 bits of its key's SHA-256
    PRIMARY KEY (search, issue)
) STRICT, WITHOUT ROWID;
