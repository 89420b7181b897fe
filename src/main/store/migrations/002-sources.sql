CREATE TABLE sources (
  id TEXT PRIMARY KEY,
  scope TEXT NOT NULL UNIQUE,
  seed_id INTEGER REFERENCES seeds,
  definition TEXT NOT NULL
) STRICT;
CREATE INDEX sources_by_seed ON sources (seed_id);
