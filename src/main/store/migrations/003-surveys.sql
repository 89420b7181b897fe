-- Written before the first probe is sent, so that it outlives a survey that crashes.
CREATE TABLE permissions (
  id INTEGER PRIMARY KEY,
  host TEXT NOT NULL,
  -- The kinds of discovery, as a JSON array.
  phases TEXT NOT NULL,
  requests INTEGER NOT NULL,
  via TEXT NOT NULL,
  at TEXT NOT NULL
) STRICT;
CREATE INDEX permissions_by_host ON permissions (host);

CREATE TABLE surveys (
  id INTEGER PRIMARY KEY,
  address TEXT NOT NULL,
  at TEXT NOT NULL,
  outcome TEXT NOT NULL,
  endpoints INTEGER NOT NULL,
  truncated INTEGER NOT NULL,
  -- Last, so that listing surveys does not read it.
  packed_json BLOB NOT NULL
) STRICT;
