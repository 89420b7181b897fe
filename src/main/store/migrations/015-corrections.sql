-- A Source's corrections, as a JSON list in the order in which they were made. They wait with its history when it is removed.
CREATE TABLE corrections (
  history_id INTEGER PRIMARY KEY REFERENCES histories ON DELETE CASCADE,
  list TEXT NOT NULL
) STRICT;
CREATE TRIGGER revise_on_correction AFTER INSERT ON corrections BEGIN UPDATE sources_revision SET revision = revision + 1; END;

-- What each Source had failed to publish at its latest run.
CREATE TABLE standings (
  history_id INTEGER PRIMARY KEY REFERENCES histories ON DELETE CASCADE,
  standing TEXT NOT NULL
) STRICT;

-- A record's date above its id, as store/records/search-index.ts reads it. A part that the date lacks is 0.
-- It is the index's rowid, so a search reads the newest matches first and stops at a page of them.
ALTER TABLE records ADD COLUMN search_key INTEGER GENERATED ALWAYS AS (
  (CAST(substr(coalesce(date, period, ''), 1, 4) AS INTEGER) * 512
    + CAST(substr(coalesce(date, period, ''), 6, 2) AS INTEGER) * 32
    + CAST(substr(coalesce(date, ''), 9, 2) AS INTEGER)) << 30 | id
);

-- `words` arrive folded and split, so the plainest tokenizer does. The other columns are for counting.
CREATE VIRTUAL TABLE search_index USING fts5(
  words, source UNINDEXED, body UNINDEXED, kind UNINDEXED,
  tokenize = 'ascii', content = '', contentless_delete = 1, contentless_unindexed = 1
);

-- A run only queues its records. The next search indexes them.
CREATE TABLE unindexed_records (id INTEGER PRIMARY KEY) STRICT;
CREATE TRIGGER queue_new_record AFTER INSERT ON records BEGIN
  INSERT INTO unindexed_records VALUES (new.id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER queue_changed_record AFTER UPDATE OF reading, correction, state, duplicate ON records
WHEN (old.reading, old.correction, old.state, old.duplicate) IS NOT (new.reading, new.correction, new.state, new.duplicate)
BEGIN
  DELETE FROM search_index WHERE rowid = old.search_key;
  INSERT INTO unindexed_records VALUES (new.id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER unindex_deleted_record AFTER DELETE ON records BEGIN
  DELETE FROM search_index WHERE rowid = old.search_key;
END;

-- The id and the analyst's columns with which each Source's records are indexed.
CREATE TABLE indexed_sources (
  history_id INTEGER PRIMARY KEY REFERENCES histories ON DELETE CASCADE,
  source TEXT NOT NULL UNIQUE,
  fields TEXT NOT NULL
) STRICT;
CREATE TRIGGER queue_forgotten_source AFTER DELETE ON indexed_sources BEGIN
  DELETE FROM search_index WHERE rowid IN (SELECT search_key FROM records WHERE history_id = old.history_id);
  INSERT INTO unindexed_records SELECT id FROM records WHERE history_id = old.history_id ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER forget_removed_source AFTER UPDATE OF source_id ON histories BEGIN
  DELETE FROM indexed_sources WHERE history_id = new.id;
  INSERT INTO unindexed_records SELECT id FROM records WHERE history_id = new.id ON CONFLICT DO NOTHING;
END;

-- The `sources_revision` at which `indexed_sources` was last held against the analyst's lists.
CREATE TABLE index_revision (revision INTEGER NOT NULL) STRICT;
INSERT INTO index_revision VALUES (-1);
