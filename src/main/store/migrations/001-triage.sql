-- The queue. A seed outlives its investigations: a retry or a deeper look adds one and keeps the decisions.
CREATE TABLE seeds (
  id INTEGER PRIMARY KEY,
  typed TEXT NOT NULL,
  address TEXT NOT NULL UNIQUE,
  host TEXT NOT NULL,
  request TEXT NOT NULL,
  parent_id INTEGER REFERENCES seeds,
  queued INTEGER NOT NULL DEFAULT 0,
  listed INTEGER NOT NULL DEFAULT 1,
  investigation_id INTEGER REFERENCES investigations,
  -- Rises with each change to what the window shows of a seed, whoever makes it, so that it rereads only those.
  revision INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX seeds_by_revision ON seeds (revision);
CREATE INDEX seeds_by_host ON seeds (host);
CREATE INDEX seeds_queued ON seeds (id) WHERE queued;

CREATE TABLE investigations (
  id INTEGER PRIMARY KEY,
  seed_id INTEGER NOT NULL REFERENCES seeds,
  at TEXT NOT NULL,
  outcome TEXT NOT NULL,
  strategy TEXT,
  -- The names of its recognitions, as a JSON array.
  strategies TEXT NOT NULL,
  count INTEGER,
  truncated INTEGER NOT NULL,
  warnings INTEGER NOT NULL,
  serious INTEGER NOT NULL
) STRICT;

-- Apart from their gist, so that listing the queue reads no report.
CREATE TABLE reports (
  investigation_id INTEGER PRIMARY KEY REFERENCES investigations,
  packed_json BLOB NOT NULL
) STRICT;

CREATE TABLE responses (
  investigation_id INTEGER NOT NULL REFERENCES investigations,
  request INTEGER NOT NULL,
  packed_text BLOB NOT NULL,
  PRIMARY KEY (investigation_id, request)
) STRICT;

CREATE TABLE decisions (
  id INTEGER PRIMARY KEY,
  seed_id INTEGER NOT NULL REFERENCES seeds,
  investigation_id INTEGER REFERENCES investigations,
  strategy TEXT NOT NULL,
  verdict TEXT NOT NULL CHECK (verdict IN ('accepted', 'rejected', 'undone')),
  note TEXT,
  at TEXT NOT NULL
) STRICT;
CREATE INDEX decisions_by_seed ON decisions (seed_id, strategy);

-- Setting `listed` to itself is how the other triggers set off `seed_changed`.
CREATE TRIGGER seed_added AFTER INSERT ON seeds BEGIN
  UPDATE seeds SET listed = listed WHERE id = new.id;
END;
CREATE TRIGGER decision_added AFTER INSERT ON decisions BEGIN
  UPDATE seeds SET listed = listed WHERE id = new.seed_id;
END;
CREATE TRIGGER seed_changed AFTER UPDATE OF request, queued, listed, investigation_id ON seeds BEGIN
  UPDATE seeds SET revision = (SELECT max(revision) + 1 FROM seeds) WHERE id = new.id;
END;
