CREATE TABLE sources (
  id TEXT PRIMARY KEY,
  host TEXT NOT NULL,
  seed_id INTEGER REFERENCES seeds,
  -- The gist, so that a list parses no definition.
  scope TEXT GENERATED ALWAYS AS (definition ->> 'scope') STORED UNIQUE,
  site TEXT GENERATED ALWAYS AS (definition ->> 'site') STORED,
  strategy TEXT GENERATED ALWAYS AS (definition ->> 'strategy') STORED,
  warnings INTEGER GENERATED ALWAYS AS (json_array_length(definition, '$.warnings')) STORED,
  drifted INTEGER GENERATED ALWAYS AS (definition -> 'drift' IS NOT NULL) STORED,
  -- These two change with every look, so they stay out of the definition and its exports.
  look TEXT,
  baseline TEXT,
  definition TEXT NOT NULL
) STRICT;
CREATE INDEX sources_by_seed ON sources (seed_id);
CREATE INDEX sources_by_host ON sources (host);
CREATE TRIGGER source_added AFTER INSERT ON sources BEGIN
  UPDATE seeds SET listed = listed WHERE id = new.seed_id;
END;
CREATE TRIGGER source_removed AFTER DELETE ON sources BEGIN
  UPDATE seeds SET listed = listed WHERE id = old.seed_id;
END;

CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  source_id TEXT REFERENCES sources ON DELETE SET NULL,
  site TEXT NOT NULL,
  started_at TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('running', 'finished', 'failed', 'interrupted')),
  scope TEXT GENERATED ALWAYS AS (ending ->> 'scope') STORED,
  count INTEGER GENERATED ALWAYS AS (ending ->> 'count') STORED,
  truncated INTEGER GENERATED ALWAYS AS (ending ->> 'truncated') STORED,
  limits TEXT NOT NULL,
  ending TEXT
) STRICT;
CREATE INDEX runs_by_source ON runs (source_id, state);
CREATE INDEX runs_by_scope ON runs (scope);
CREATE INDEX runs_running ON runs (id) WHERE state = 'running';

-- Moves when the list of Sources may have changed, so that the window does not read it again after every other write.
CREATE TABLE sources_revision (revision INTEGER NOT NULL) STRICT;
INSERT INTO sources_revision VALUES (0);
CREATE TRIGGER revise_on_source_added AFTER INSERT ON sources BEGIN UPDATE sources_revision SET revision = revision + 1; END;
CREATE TRIGGER revise_on_source_changed AFTER UPDATE ON sources BEGIN UPDATE sources_revision SET revision = revision + 1; END;
CREATE TRIGGER revise_on_source_removed AFTER DELETE ON sources BEGIN UPDATE sources_revision SET revision = revision + 1; END;
CREATE TRIGGER revise_on_run_ended AFTER UPDATE ON runs BEGIN UPDATE sources_revision SET revision = revision + 1; END;
CREATE TRIGGER revise_on_run_pruned AFTER DELETE ON runs BEGIN UPDATE sources_revision SET revision = revision + 1; END;

-- A few thousand addresses a row, compressed by column. A column that no address of the row fills is null.
CREATE TABLE chunks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  count INTEGER NOT NULL,
  url BLOB NOT NULL,
  title BLOB,
  date BLOB,
  size BLOB
) STRICT;
CREATE INDEX chunks_by_run ON chunks (run_id, id, count);

-- What each site says of each other host.
CREATE TABLE crumbs (
  host TEXT NOT NULL,
  site TEXT NOT NULL,
  crumb TEXT NOT NULL,
  PRIMARY KEY (host, site)
) STRICT, WITHOUT ROWID;

CREATE TABLE ignored_hosts (host TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
