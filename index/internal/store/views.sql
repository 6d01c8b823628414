-- The documented views. They keep their names, columns and meaning while the
-- tables beneath change. views.go reads this file too: the comment above a view
-- describes it, and each column ends in "AS name -- type: meaning".
-- Exports are sorted by the columns in order, so the key comes first.

CREATE INDEX post_attachment ON post (parent) WHERE kind = 'attachment';

-- A mail discussion, a bug with its comments and backports, or a pull request with its review mail.
CREATE VIEW threads AS SELECT
    t.ref AS id, -- text: `JDK-9900140`, `owner/repo#123`, `mail:HASH` or `file:HASH`
    nullif(t.title, '') AS title, -- text: the subject or summary
    nullif(t.url, '') AS url, -- text: its page upstream
    t.source AS source, -- text: `mail`, `jira`, `github` or `file`
    nullif(t.list, '') AS list, -- text: the list, Jira project or repository of the opening post
    nullif(t.author, '') AS author, -- text: who opened it
    strftime('%FT%TZ', t.created, 'unixepoch') AS created, -- timestamp: the opening post's date
    strftime('%FT%TZ', t.updated, 'unixepoch') AS updated, -- timestamp: the latest post's date
    t.posts AS posts, -- integer: how many posts it has
    t.class AS class, -- text: `regression`, `performance` or `other`
    t.verdict ->> 'symptom' AS symptom, -- text: the sentence that best states the problem
    t.verdict ->> 'cost' AS cost, -- text: what grew, such as `time` or `allocation`
    t.verdict ->> 'good' AS good_jdk, -- text: the last good JDK
    t.verdict ->> 'bad' AS bad_jdk, -- text: the first bad JDK
    nullif(CAST(t.verdict ->> 'good' AS INTEGER), 0) AS good_release, -- integer: the feature release of good_jdk: 21 for 21.0.2
    nullif(CAST(t.verdict ->> 'bad' AS INTEGER), 0) AS bad_release, -- integer: the feature release of bad_jdk
    CAST(t.verdict ->> 'slowdown' AS REAL) AS slowdown, -- real: a regression's headline ratio of costs, stated or measured; otherwise the worst one outside the error bars
    t.issue ->> 'type' AS type, -- text: the tracker's type: `Bug`, `Enhancement`, `Issue`, `Pull request`
    t.issue ->> 'status' AS status, -- text: `Open`, `Resolved`, `Closed`, `Integrated`
    t.issue ->> 'resolution' AS resolution, -- text: `Fixed`, `Duplicate`
    t.issue ->> 'priority' AS priority, -- text: `P1` to `P5` in JBS
    t.issue ->> '$.components[0]' AS component, -- text: the first component: `hotspot`
    t.issue ->> 'subcomponent' AS subcomponent, -- text: `compiler`
    coalesce(t.issue ->> 'labels', '[]') AS labels, -- json: an array of the tracker's labels
    coalesce(t.issue ->> 'affects', '[]') AS affects, -- json: an array of the affected versions
    t.issue ->> 'introduced_in' AS introduced_in, -- text: JBS's Introduced In Version
    strftime('%FT%TZ', t.issue ->> 'resolved') AS resolved, -- timestamp: when it was resolved or closed
    (SELECT case_id FROM member WHERE thread = t.id) AS case_id -- text: the problem that it is about, if any
FROM thread t;

-- A message, description or comment, once however many copies arrived.
CREATE VIEW posts AS SELECT
    p.key AS id, -- text: `mail:HASH`, `JDK-9900140/19900003` and the like
    t.ref AS thread_id, -- text: its thread
    nullif(p.parent, '') AS parent_id, -- text: the post that it answers, indexed or not
    p.source AS source, -- text: `mail`, `jira`, `github` or `file`
    iif(p.lists = '', '[]', '[' || replace(json_quote(replace(p.lists, char(10), char(127))), char(127), '","') || ']') AS lists, -- json: an array of every list that carried it
    nullif(iif(p.url = '', substr(p.urls, 1, instr(p.urls || char(10), char(10)) - 1), p.url), '') AS url, -- text: its page upstream
    nullif(p.message_id, '') AS message_id, -- text: without angle brackets
    nullif(p.title, '') AS title, -- text: its subject
    nullif(p.author, '') AS author, -- text: who wrote it
    nullif(p.address, '') AS address, -- text: the author's mail address
    strftime('%FT%TZ', p.date, 'unixepoch') AS date, -- timestamp: when it was written
    p.bot AS bot, -- boolean: whether it is a bot's boilerplate
    nullif(perflore_text(p.body) || coalesce((
        SELECT group_concat(attached, '') FROM (
            SELECT char(10, 10) || '[attachment: ' || f.title || ']' || char(10) || perflore_text(f.body) AS attached
            FROM post f WHERE f.thread = p.thread AND f.kind = 'attachment' AND f.parent = p.key
                AND NOT instr(perflore_text(p.body), trim(perflore_text(f.body), char(9, 10, 13, 32)))
            ORDER BY f.key)
    ), ''), '') AS body -- text: the text that all line numbers count in, from 1
FROM post p JOIN thread t ON t.id = p.thread WHERE p.kind <> 'attachment';

-- How a thread relates to another, from both ends: beside `caused-by` stands `causes`.
CREATE VIEW links AS SELECT
    iif(side.back, target.ref, t.ref) AS thread_id, -- text: the thread that the type reads from
    iif(side.back, perflore_inverse(l.type), l.type) AS type, -- text: such as `caused-by`, `fixes`, `duplicate-of` or `mentions`
    iif(side.back, t.ref, coalesce(target.ref, l.target)) AS target_id, -- text: the other thread, or the key of one that is not indexed
    target.id IS NOT NULL AS is_indexed, -- boolean: whether the target is in threads
    side.back AS reversed, -- boolean: whether only the target says so
    nullif(iif(side.back, t.url, coalesce(nullif(l.url, ''), target.url)), '') AS url, -- text: the target's page upstream
    nullif(l.evidence, '') AS evidence, -- text: the words or tracker field that it rests on
    nullif(l.post, '') AS post_id, -- text: the post with the evidence
    nullif(l.line, 0) AS line -- integer: the line in that post
FROM link l JOIN thread t ON t.id = l.thread
    LEFT JOIN name n ON n.hash = l.target_hash LEFT JOIN post p ON p.id = n.post LEFT JOIN thread target ON target.id = p.thread
    CROSS JOIN (SELECT 0 AS back UNION ALL SELECT 1) side
WHERE target.id IS NOT l.thread AND (NOT side.back OR target.id IS NOT NULL AND NOT EXISTS (
    SELECT 1 FROM link own JOIN name ON name.hash = own.target_hash JOIN post ON post.id = name.post
    WHERE own.thread = target.id AND own.type = perflore_inverse(l.type) AND post.thread = l.thread));

-- One problem: its reports, its bug with the duplicates and redos, and its pull requests.
CREATE VIEW cases AS SELECT
    c.id AS id, -- text: its bug's, or else its first report's
    c.data ->> 'title' AS title, -- text: of that thread
    c.data ->> 'url' AS url, -- text: its page upstream
    c.class AS class, -- text: the gravest of its reports': `regression`, `performance` or `other`
    c.data ->> 'bug' AS bug, -- text: the issue that tracks it
    c.data ->> 'threads' AS threads, -- json: an array of its threads' ids
    strftime('%FT%TZ', c.data ->> 'created') AS created, -- timestamp: when it was first reported
    strftime('%FT%TZ', c.data ->> 'updated') AS updated, -- timestamp: its latest post, fix or backout
    c.data ->> 'symptom' AS symptom, -- text: the sentence that best states the problem
    c.data ->> 'cost' AS cost, -- text: what grew, such as `time` or `allocation`
    CAST(c.data ->> 'slowdown' AS REAL) AS slowdown, -- real: its size, as a ratio of costs
    c.data ->> 'good' AS good_jdk, -- text: the last good JDK
    c.data ->> 'bad' AS bad_jdk, -- text: the first bad JDK
    c.data ->> 'confined_to' AS confined_to, -- json: an object of the arrays arch, os and gc; NULL if anyone can be hit
    c.data ->> 'caused_by' AS caused_by, -- json: an array of bugs and pull requests
    c.data ->> 'fixed_in' AS fixed_in, -- json: an array of the versions that came out with the fix
    c.data ->> 'pulls' AS pulls, -- json: an array of the pull requests that fix it, or set out to
    (SELECT json_group_array(value ->> 'flag') FROM json_each(c.data, '$.workarounds')) AS workarounds -- json: an array of flags that help
FROM stored_case c;

-- Whether a JDK has a case, as `show --jdk` says, for each case of class regression or performance and each release that any of them names.
CREATE VIEW case_status AS SELECT
    c.id AS case_id, -- text: the case
    v.jdk AS jdk, -- text: as JBS names it: `21`, `21.0.2`, `21.0.5-oracle`
    perflore_status(c.history, v.jdk, (SELECT max(updated) FROM thread WHERE ref GLOB 'JDK-*')) AS status -- text: `fixed`, `affected`, `not affected` or `unknown`
FROM stored_case c CROSS JOIN (
    SELECT DISTINCT named.value AS jdk FROM stored_case, json_each(perflore_releases(history)) named WHERE class <> 'other') v
WHERE c.class <> 'other';

-- A version that came out with a bug's fix: backports and redos count, and what was backed out does not.
CREATE VIEW fix_versions AS SELECT
    c.id AS thread_id, -- text: the bug
    f.value ->> 'version' AS version, -- text: as the tracker has it: `21.0.2`, `21.0.2-oracle`
    nullif(CAST(replace(f.value ->> 'version', 'openjdk', '') AS INTEGER), 0) AS feature_release, -- integer: 21 for 21.0.2
    f.value ->> 'build' AS build, -- text: `b14`
    f.value ->> 'issue' AS issue, -- text: the issue that records it
    f.value ->> 'issue' <> coalesce(f.value ->> 'redo', c.id) AS backport, -- boolean: whether that issue is a backport
    strftime('%FT%TZ', f.value ->> 'date') AS date -- timestamp: when that issue was resolved
FROM stored_case c, json_each(c.data, '$.fixes') f;

-- A flag that a post says helps.
CREATE VIEW workarounds AS SELECT
    t.ref AS thread_id, -- text: the thread
    w.value ->> 'flag' AS flag, -- text: as it goes on the command line
    nullif(w.value ->> 'evidence', '') AS evidence, -- text: the words that recommend it
    w.value ->> 'post' AS post_id, -- text: the post with those words
    nullif(w.value ->> 'line', 0) AS line, -- integer: the line in that post
    w.value ->> 'warning' AS warning -- text: what the thread says against it
FROM thread t, json_each(t.facts, '$.workarounds') w;

-- A flag that a post says to remove.
CREATE VIEW drop_flags AS SELECT
    t.ref AS thread_id, -- text: the thread
    w.value ->> 'flag' AS flag, -- text: as it stands on the command line
    nullif(w.value ->> 'evidence', '') AS evidence, -- text: the words that advise against it
    w.value ->> 'post' AS post_id, -- text: the post with those words
    nullif(w.value ->> 'line', 0) AS line, -- integer: the line in that post
    w.value ->> 'warning' AS warning -- text: what the thread says against removing it
FROM thread t, json_each(t.facts, '$.drop_flags') w;

-- A distinct table, tree or listing, as its least quoted and earliest occurrence shows it.
CREATE VIEW artifacts AS SELECT
    a.id AS id, -- text: a fingerprint of its values
    a.kind AS kind, -- text: `benchmark`, `inlining`, `assembly`, `counters` or `profile`
    a.data ->> 'format' AS format, -- text: the tool or layout: `jmh`, `perfasm`, `perf-stat`
    a.data ->> 'label' AS label, -- text: what the author called it: `Before`, `JDK 25`
    t.ref AS thread_id, -- text: the thread of that occurrence
    a.post AS post_id, -- text: its post
    a.data ->> 'first_line' AS first_line, -- integer: where it starts in that post
    a.data ->> 'last_line' AS last_line, -- integer: where it ends
    strftime('%FT%TZ', a.date, 'unixepoch') AS date, -- timestamp: that post's date
    a.data ->> '$.run.jmh_version' AS jmh_version, -- text: from a JMH log's header
    a.data ->> '$.run.vm_version' AS vm_version, -- text: from a JMH log's header
    a.data ->> '$.run.vm_options' AS vm_options, -- text: from a JMH log's header
    a.data ->> '$.compilation.method' AS compiled_method, -- text: the method that an inlining tree belongs to
    a.data ->> '$.compilation.tier' AS tier, -- integer: the tier of that compilation
    a.data ->> 'arch' AS arch, -- text: a listing's `x86-64`, `x86`, `aarch64`, `riscv`, `ppc` or `s390`
    a.data ->> 'vector_bits' AS vector_bits, -- integer: the widest vector in a listing
    a.data ->> 'command' AS command, -- text: what counters measured
    coalesce(json_array_length(a.data, '$.warnings'), 0) AS warnings -- integer: how many of its lines did not parse
FROM artifact a JOIN thread t ON t.id = a.thread;

-- Each time that a post shows an artifact, quotes included.
CREATE VIEW occurrences AS SELECT
    o.artifact AS artifact_id, -- text: the artifact
    t.ref AS thread_id, -- text: the thread
    o.post AS post_id, -- text: the post
    o.first_line AS first_line, -- integer: where it starts in that post
    o.last_line AS last_line, -- integer: where it ends
    o.depth AS quote_depth, -- integer: 0 where it is not quoted
    nullif(o.label, '') AS label -- text: what this post calls it
FROM occurrence o JOIN thread t ON t.id = o.thread;

-- One benchmark result.
CREATE VIEW benchmark_rows AS SELECT
    a.id AS artifact_id, -- text: the table
    r.key AS ordinal, -- integer: its place there, from 0
    r.value ->> 'benchmark' AS benchmark, -- text: as written, `:secondary` included
    coalesce(r.value ->> 'params', '{}') AS params, -- json: an object of strings
    coalesce(r.value ->> 'label', a.data ->> 'label') AS label, -- text: its column or side, else the table's label
    r.value ->> 'mode' AS mode, -- text: `thrpt`, `avgt`, `sample` or `ss`
    r.value ->> 'count' AS samples, -- integer: JMH's Cnt
    CAST(r.value ->> 'score' AS REAL) AS score, -- real: in unit
    r.value ->> 'score_text' AS score_text, -- text: as written
    CAST(r.value ->> 'error' AS REAL) AS error, -- real: the ± beside the score, in unit
    r.value ->> 'unit' AS unit, -- text: as written
    CAST(r.value ->> 'normalized' AS REAL) AS normalized, -- real: the score with times in ns and rates per second
    r.value ->> 'normalized_unit' AS normalized_unit, -- text: `ns/op`, `ops/s`
    r.value ->> 'better' AS better, -- text: `lower` or `higher`, where one is
    t.ref AS thread_id, -- text: the artifact's thread
    a.post AS post_id, -- text: the artifact's post
    r.value ->> 'line' AS line -- integer: the line in that post
FROM artifact a JOIN thread t ON t.id = a.thread, json_each(a.data, '$.rows') r WHERE a.kind = 'benchmark';

-- One iteration of a benchmark row, where a run log gives them.
CREATE VIEW benchmark_iterations AS SELECT
    a.id AS artifact_id, -- text: the table
    r.key AS row_ordinal, -- integer: the row's ordinal
    f.key + 1 AS fork, -- integer: from 1
    phase.key = 'measured' AS measured, -- boolean: false during warm-up
    i.key + 1 AS iteration, -- integer: from 1, in its fork and phase
    CAST(i.value AS REAL) AS score -- real: in the row's unit
FROM artifact a, json_each(a.data, '$.rows') r, json_each(r.value, '$.forks') f, json_each(f.value) phase, json_each(phase.value) i
WHERE a.kind = 'benchmark' AND phase.key IN ('warmup', 'measured');

-- A candidate against the baseline that the same post names, once in each thread.
CREATE VIEW comparisons AS SELECT
    t.ref AS thread_id, -- text: the thread
    c.post AS post_id, -- text: its first post to have the comparison
    c.data ->> 'candidate_line' AS candidate_line, -- integer: the candidate's line in that post
    c.data ->> 'baseline_line' AS baseline_line, -- integer: the baseline's line
    iif(c.counter, 'counters', 'benchmark') AS kind, -- text: `benchmark` or `counters`
    c.data ->> 'benchmark' AS benchmark, -- text: the benchmark or event; NULL for a claim in prose
    coalesce(c.data ->> 'params', '{}') AS params, -- json: an object of strings
    c.data ->> 'baseline_label' AS baseline_label, -- text: `JDK 17`, `Before`
    c.data ->> 'candidate_label' AS candidate_label, -- text: `JDK 21`, `After`
    CAST(c.data ->> 'baseline' AS REAL) AS baseline, -- real: in unit
    CAST(c.data ->> 'baseline_error' AS REAL) AS baseline_error, -- real: in unit
    CAST(c.data ->> 'candidate' AS REAL) AS candidate, -- real: in unit
    CAST(c.data ->> 'candidate_error' AS REAL) AS candidate_error, -- real: in unit
    c.data ->> 'unit' AS unit, -- text: of those four
    CAST(c.data ->> 'change_percent' AS REAL) AS change_percent, -- real: the candidate's value against the baseline's
    nullif(CAST(c.data ->> 'slowdown' AS REAL), 0) AS slowdown, -- real: 2 is twice as slow and 0.5 twice as fast, whichever way the unit runs
    c.data ->> 'verdict' AS verdict, -- text: `slower`, `faster`, or `noise` for within error
    row_number() OVER (
        PARTITION BY c.data ->> 'benchmark', c.data ->> 'params', c.data ->> 'unit', c.data ->> 'baseline', c.data ->> 'candidate',
            iif(c.data ->> 'benchmark' IS NULL, t.ref, '')
        ORDER BY t.created, t.ref
    ) > 1 AS repeated -- boolean: whether an older thread has the same benchmark with the same numbers
FROM comparison c JOIN thread t ON t.id = c.thread;

-- One call site of an inlining tree.
CREATE VIEW inlining_calls AS SELECT
    a.id AS artifact_id, -- text: the tree
    c.key AS ordinal, -- integer: its place there, from 0
    nullif(c.value ->> 'parent', -1) AS parent, -- integer: the caller's ordinal
    c.value ->> 'depth' AS depth, -- integer: 0 is outermost
    c.value ->> 'bci' AS bci, -- integer: the call's bytecode index in the caller
    c.value ->> 'method' AS method, -- text: the callee, as written
    c.value ->> 'bytes' AS bytes, -- integer: its size in bytecodes; NULL if it was not loaded
    c.value ->> 'inlined' AS inlined, -- boolean: the verdict
    c.value ->> 'reason' AS reason, -- text: as written, less `failed to inline: `
    c.value ->> 'flag' AS flag, -- text: the VM flag, command or annotation that governs a failure
    coalesce(c.value ->> 'receivers', '[]') AS receivers, -- json: the type profile: an array of class, count and total
    t.ref AS thread_id, -- text: the artifact's thread
    a.post AS post_id, -- text: the artifact's post
    c.value ->> 'line' AS line -- integer: the line in that post
FROM artifact a JOIN thread t ON t.id = a.thread, json_each(a.data, '$.calls') c WHERE a.kind = 'inlining';

-- One instruction of a listing.
CREATE VIEW instructions AS SELECT
    a.id AS artifact_id, -- text: the listing
    i.key AS ordinal, -- integer: its place there, from 0
    i.value ->> 'address' AS address, -- text: as written
    i.value ->> 'prefix' AS prefix, -- text: `lock`, `data16`
    i.value ->> 'mnemonic' AS mnemonic, -- text: as written
    i.value ->> 'operands' AS operands, -- text: as written
    CAST(i.value ->> 'percent' AS REAL) AS percent, -- real: its share of the samples
    i.value ->> 'comment' AS comment, -- text: `*iaload`, `{poll}`
    t.ref AS thread_id, -- text: the artifact's thread
    a.post AS post_id, -- text: the artifact's post
    i.value ->> 'line' AS line -- integer: the line in that post
FROM artifact a JOIN thread t ON t.id = a.thread, json_each(a.data, '$.instructions') i WHERE a.kind = 'assembly';

-- A Java method that an instruction was inlined from.
CREATE VIEW instruction_frames AS SELECT
    a.id AS artifact_id, -- text: the listing
    i.key AS instruction_ordinal, -- integer: the instruction's ordinal
    f.key AS depth, -- integer: 0 is innermost
    f.value ->> 'method' AS method, -- text: as written
    f.value ->> 'bci' AS bci, -- integer: the bytecode index in that method
    f.value ->> 'source_line' AS source_line -- integer: the line in its Java source
FROM artifact a, json_each(a.data, '$.instructions') i, json_each(i.value, '$.frames') f WHERE a.kind = 'assembly';

-- One line of perf stat or of the shell's time.
CREATE VIEW counters AS SELECT
    a.id AS artifact_id, -- text: the run
    c.key AS ordinal, -- integer: its place there, from 0
    a.data ->> 'label' AS label, -- text: the run's label
    c.value ->> 'event' AS event, -- text: `cycles`, `time elapsed`
    CAST(c.value ->> 'value' AS REAL) AS value, -- real: in unit
    c.value ->> 'value_text' AS value_text, -- text: as written
    c.value ->> 'unit' AS unit, -- text: `msec`; NULL for a count
    CAST(c.value ->> 'variance_percent' AS REAL) AS variance_percent, -- real: the `+-` of repeated runs
    t.ref AS thread_id, -- text: the artifact's thread
    a.post AS post_id, -- text: the artifact's post
    c.value ->> 'line' AS line -- integer: the line in that post
FROM artifact a JOIN thread t ON t.id = a.thread, json_each(a.data, '$.counters') c WHERE a.kind = 'counters';

-- One line of a flat profile.
CREATE VIEW hotspots AS SELECT
    a.id AS artifact_id, -- text: the profile
    h.key AS ordinal, -- integer: its place there, from 0
    h.value ->> 'symbol' AS symbol, -- text: the method or function
    CAST(h.value ->> 'percent' AS REAL) AS percent, -- real: its share of the samples
    h.value ->> 'module' AS module, -- text: the tier or library
    t.ref AS thread_id, -- text: the artifact's thread
    a.post AS post_id, -- text: the artifact's post
    h.value ->> 'line' AS line -- integer: the line in that post
FROM artifact a JOIN thread t ON t.id = a.thread, json_each(a.data, '$.hotspots') h WHERE a.kind = 'profile';
