-- The folders that files were fetched into. Each one's manifest says what it holds.
CREATE TABLE kept_folders (
  id INTEGER PRIMARY KEY,
  path TEXT NOT NULL UNIQUE,
  used_at TEXT NOT NULL
) STRICT;

-- Revisions of a record whose file was asked for again, and proved to be the one that the folder holds.
CREATE TABLE unchanged_files (
  folder_id INTEGER NOT NULL REFERENCES kept_folders ON DELETE CASCADE,
  identity TEXT NOT NULL,
  revision TEXT NOT NULL,
  PRIMARY KEY (folder_id, identity, revision)
) STRICT, WITHOUT ROWID;

-- Each origin's robots.txt as it was last read, for lists of addresses that other programs will fetch.
CREATE TABLE robots_cache (
  origin TEXT PRIMARY KEY,
  text TEXT NOT NULL,
  read_at INTEGER NOT NULL
) STRICT;
