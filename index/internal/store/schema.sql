-- These tables are derived from the truth. They need no migration: when this
-- file or derive.Version changes they are dropped and filled again.
-- Dates are Unix seconds, NULL where unknown.

-- post: what the copies of each post say together. Private and deleted ones are not here.
CREATE TABLE post (
    id      INTEGER PRIMARY KEY,
    thread  INTEGER NOT NULL,
    key     TEXT NOT NULL,
    kind    TEXT NOT NULL,     -- 'issue', 'backport', 'attachment' or 'post'
    source  TEXT NOT NULL,
    site    TEXT NOT NULL,     -- the tracker
    record  INTEGER NOT NULL,  -- the record of the best copy
    records TEXT NOT NULL,     -- JSON: those of all copies
    date    INTEGER,
    lists   TEXT NOT NULL,     -- of all copies, sorted, a line each
    urls    TEXT NOT NULL,     -- likewise
    list    TEXT NOT NULL,
    url     TEXT NOT NULL,
    parent  TEXT NOT NULL,     -- as the best copy that names one has it: an archive's page names none
    topic   TEXT NOT NULL,
    message_id TEXT NOT NULL,
    title   TEXT NOT NULL,
    author  TEXT NOT NULL,
    address TEXT NOT NULL,
    markdown INTEGER NOT NULL,
    bot     INTEGER NOT NULL,
    footer  TEXT NOT NULL,
    issue   TEXT,              -- JSON
    body    BLOB NOT NULL      -- an S2 block
) STRICT;
CREATE INDEX post_thread ON post (thread);

-- name: every key that a post has or refers to. Posts that share one share a thread.
CREATE TABLE name (
    hash INTEGER PRIMARY KEY,  -- 64 bits of the key's SHA-256
    post INTEGER NOT NULL,
    own  INTEGER NOT NULL      -- 1 if it is that post's own key
) STRICT;

-- tracker: the sites that each Jira project or GitHub repository has come from.
CREATE TABLE tracker (
    project TEXT NOT NULL,
    site    TEXT NOT NULL,
    PRIMARY KEY (project, site)
) STRICT, WITHOUT ROWID;

-- knot: connected records whose posts cannot be worked out key by key, since
-- some are hidden or deleted, or share a key. They are always combined together.
CREATE TABLE knot (
    id      INTEGER PRIMARY KEY,
    records TEXT NOT NULL  -- JSON
) STRICT;

-- knot_name: every key in a knot, as its records have it and as its posts do.
CREATE TABLE knot_name (
    hash INTEGER PRIMARY KEY,
    knot INTEGER NOT NULL
) STRICT;
CREATE INDEX knot_name_knot ON knot_name (knot);

-- hidden: each copy whose text is stored, and private. Its text is in no other derived table.
CREATE TABLE hidden (
    knot   INTEGER NOT NULL,
    record INTEGER NOT NULL,
    post   INTEGER NOT NULL,  -- the hash of its key
    reason TEXT NOT NULL
) STRICT;
CREATE INDEX hidden_knot ON hidden (knot);

-- rival: different posts or issues that came with the same key.
CREATE TABLE rival (
    knot  INTEGER NOT NULL,
    plain TEXT NOT NULL,    -- that key
    name  TEXT NOT NULL,    -- one that means this rival whatever else arrives
    key   TEXT NOT NULL,    -- under which it is shown
    first INTEGER NOT NULL  -- its first record
) STRICT;
CREATE INDEX rival_knot ON rival (knot);
CREATE INDEX rival_plain ON rival (plain, first);
CREATE INDEX rival_name ON rival (name);

-- dirty: threads whose posts changed, and whose rows below are out of date.
-- A further change gives a new seq, which voids work begun under the old one.
CREATE TABLE dirty (
    seq    INTEGER PRIMARY KEY AUTOINCREMENT,
    thread INTEGER NOT NULL UNIQUE
) STRICT;

-- thread: one row for each set of connected posts.
CREATE TABLE thread (
    id       INTEGER PRIMARY KEY,
    ref      TEXT NOT NULL,    -- the public id
    title    TEXT NOT NULL,
    url      TEXT NOT NULL,
    source   TEXT NOT NULL,
    list     TEXT NOT NULL,
    author   TEXT NOT NULL,
    created  INTEGER,
    updated  INTEGER,
    posts    INTEGER NOT NULL,
    class    TEXT NOT NULL,
    verdict  TEXT NOT NULL,    -- JSON: reasons, symptom, cost, good, bad, slowdown
    issue    TEXT,             -- JSON
    facts    TEXT,             -- JSON: its pushes and workarounds, and what else a case needs of it
    filters  TEXT NOT NULL     -- JSON: the values of the search filters
) STRICT;
CREATE INDEX thread_jbs ON thread (updated) WHERE ref GLOB 'JDK-*';

-- tally: posts for each list, kept by thread so that a sum is cheap and exact.
CREATE TABLE tally (
    thread    INTEGER NOT NULL,
    source    TEXT NOT NULL,
    list      TEXT NOT NULL,
    posts     INTEGER NOT NULL,
    once      INTEGER NOT NULL,  -- posts, with a cross-post counted under one list alone
    issues    INTEGER NOT NULL,
    backports INTEGER NOT NULL,
    first     INTEGER,
    last      INTEGER,
    PRIMARY KEY (thread, source, list)
) STRICT, WITHOUT ROWID;

-- change: public thread ids in the order they last changed or vanished.
-- The full-text index follows it.
CREATE TABLE change (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    ref TEXT NOT NULL UNIQUE,
    thread INTEGER             -- NULL once no thread has that id
) STRICT;

-- artifact: each distinct table, tree or listing, as its least quoted and
-- earliest occurrence shows it.
CREATE TABLE artifact (
    id     TEXT PRIMARY KEY,   -- a fingerprint of its values
    kind   TEXT NOT NULL,
    thread INTEGER NOT NULL,   -- of that occurrence
    post   TEXT NOT NULL,      -- the key of the post that the line numbers in data count in
    rank   TEXT NOT NULL,      -- the least wins
    date   INTEGER,
    data   TEXT NOT NULL       -- JSON, as `perflore extract --json` prints an artifact
) STRICT;
CREATE INDEX artifact_thread ON artifact (thread);

-- occurrence: one row each time a post shows an artifact; depth 0 means unquoted.
CREATE TABLE occurrence (
    thread     INTEGER NOT NULL,
    post       TEXT NOT NULL,
    artifact   TEXT NOT NULL,
    first_line INTEGER NOT NULL,
    last_line  INTEGER NOT NULL,
    depth      INTEGER NOT NULL,
    label      TEXT NOT NULL
) STRICT;
CREATE INDEX occurrence_thread ON occurrence (thread);
CREATE INDEX occurrence_artifact ON occurrence (artifact);

-- comparison: each distinct comparison in a thread, from the first post that has it.
CREATE TABLE comparison (
    thread  INTEGER NOT NULL,
    post    TEXT NOT NULL,
    counter INTEGER NOT NULL,  -- 1 for perf stat
    data    TEXT NOT NULL      -- JSON
) STRICT;
CREATE INDEX comparison_thread ON comparison (thread);

-- link: what a thread says of a key. The target's thread, if any, is found through name.
CREATE TABLE link (
    thread      INTEGER NOT NULL,
    type        TEXT NOT NULL,
    target      TEXT NOT NULL,
    target_hash INTEGER NOT NULL,
    url         TEXT NOT NULL,
    evidence    TEXT NOT NULL,
    post        TEXT NOT NULL,
    line        INTEGER NOT NULL
) STRICT;
CREATE INDEX link_thread ON link (thread);
CREATE INDEX link_target ON link (target_hash);

-- tag: names that find a thread without joining anything to it, such as its title or a commit's hash.
CREATE TABLE tag (
    hash   INTEGER NOT NULL,   -- of a name that the thread answers to; with its bits flipped, of one that it speaks of
    thread INTEGER NOT NULL,
    PRIMARY KEY (hash, thread)
) STRICT, WITHOUT ROWID;
CREATE INDEX tag_thread ON tag (thread);

-- stale: threads whose case is out of date.
CREATE TABLE stale (thread INTEGER PRIMARY KEY) STRICT;

-- stored_case: one problem, as its threads, its causes and their backouts record it.
CREATE TABLE stored_case (
    id      TEXT PRIMARY KEY,  -- its bug's, or else its first report's
    class   TEXT NOT NULL,
    brief   TEXT NOT NULL,     -- JSON: what a list of threads shows
    history TEXT NOT NULL,     -- JSON: what a verdict on a JDK is made from
    data    TEXT NOT NULL      -- JSON: the rest
) STRICT;
CREATE INDEX stored_case_class ON stored_case (class);

-- member: the case of each thread that is about a problem.
CREATE TABLE member (
    thread  INTEGER PRIMARY KEY,
    case_id TEXT NOT NULL
) STRICT;
CREATE INDEX member_case ON member (case_id);

-- case_input: what was read to work out a thread's case. Old rows stay, and cost only a needless derivation.
CREATE TABLE case_input (
    input  INTEGER NOT NULL,   -- a thread, or the hash of a key that is not indexed
    thread INTEGER NOT NULL,
    PRIMARY KEY (input, thread)
) STRICT, WITHOUT ROWID;
