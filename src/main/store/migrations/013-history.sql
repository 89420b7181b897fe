-- What is known of one Source over time. It outlasts pruned runs, and waits for a removed Source to come back.
CREATE TABLE histories (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  source_id TEXT UNIQUE REFERENCES sources ON DELETE SET NULL,
  -- The id and scope of its Source, once that is removed.
  removed_source TEXT,
  removed_scope TEXT,
  -- The latest run that has begun, whatever became of it. Readers' marks are held against it.
  begun_run INTEGER NOT NULL DEFAULT 0,
  -- JSON: a HistoryState, and the RecordTally of its records.
  state TEXT,
  tally TEXT
) STRICT;
CREATE INDEX histories_left_behind ON histories (removed_scope) WHERE source_id IS NULL;
INSERT INTO histories (source_id, begun_run)
SELECT id, coalesce((SELECT max(id) FROM runs WHERE source_id = sources.id), 0) FROM sources;

-- One row for each Source that lists a record. Of the rows with one identity, all but one are marked `duplicate`.
CREATE TABLE records (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  history_id INTEGER NOT NULL REFERENCES histories ON DELETE CASCADE,
  identity TEXT NOT NULL,
  type TEXT NOT NULL CHECK (type IN ('file', 'page', 'meeting', 'portal')),
  -- `retired`: no longer listed for a reason of ours, such as another strategy, and so never reported as removed.
  state TEXT NOT NULL CHECK (state IN ('listed', 'removed', 'retired')),
  duplicate INTEGER NOT NULL DEFAULT 0,
  offsite INTEGER NOT NULL,

  -- The fields as every view gives them: the reading, with the correction laid over it.
  date TEXT GENERATED ALWAYS AS (iif(correction -> 'date' IS NULL, reading, correction) ->> 'date') STORED,
  period TEXT GENERATED ALWAYS AS (iif(correction -> 'period' IS NULL, reading, correction) ->> 'period') STORED,
  body TEXT GENERATED ALWAYS AS (iif(correction -> 'body' IS NULL, reading, correction) ->> 'body') STORED,
  kind TEXT GENERATED ALWAYS AS (iif(correction -> 'kind' IS NULL, reading, correction) ->> 'kind') STORED,
  excluded INTEGER GENERATED ALWAYS AS (coalesce(correction ->> 'excluded', 0)) STORED,
  category TEXT GENERATED ALWAYS AS (iif(type = 'file' AND coalesce(kind, date, period) NOT NULL, 'record', type)) STORED,
  title TEXT GENERATED ALWAYS AS (iif(correction -> 'title' IS NULL, reading, correction) ->> 'title') VIRTUAL,
  url TEXT GENERATED ALWAYS AS (reading ->> 'url') VIRTUAL,
  modified TEXT GENERATED ALWAYS AS (reading ->> 'modified') VIRTUAL,
  size ANY GENERATED ALWAYS AS (reading ->> 'size') VIRTUAL,
  found_on TEXT GENERATED ALWAYS AS (reading ->> 'foundOn') VIRTUAL,
  meeting_status TEXT GENERATED ALWAYS AS (reading ->> 'meetingStatus') VIRTUAL,

  first_seen TEXT NOT NULL,
  -- Null while the Source's latest run lists it, so that a quiet run rewrites no row.
  last_seen TEXT,
  changed_at TEXT,
  removed_at TEXT,
  -- JSON: the Address as it was read, a Correction, the pages that list it, and a Tracking.
  reading TEXT NOT NULL,
  correction TEXT,
  pages TEXT NOT NULL,
  tracking TEXT NOT NULL
) STRICT;
CREATE INDEX records_by_history ON records (history_id);
CREATE INDEX records_by_identity ON records (identity);
CREATE INDEX records_duplicated ON records (history_id) WHERE duplicate;
CREATE INDEX records_corrected ON records (history_id) WHERE correction NOT NULL;

CREATE TABLE record_events (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  history_id INTEGER NOT NULL REFERENCES histories ON DELETE CASCADE,
  record_id INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
  change TEXT NOT NULL CHECK (change IN ('added', 'changed', 'removed')),
  -- When the run that showed it began.
  at TEXT NOT NULL,
  may_be_old INTEGER NOT NULL,
  -- It is news of this Source alone: another has reported it already, or still lists the record.
  echo INTEGER NOT NULL,
  -- The analyst has marked it as read in the window.
  read INTEGER NOT NULL DEFAULT 0,
  -- JSON: the earlier value of each field that changed.
  was TEXT
) STRICT;
CREATE INDEX events_by_history ON record_events (history_id);
CREATE INDEX events_unread ON record_events (history_id) WHERE NOT read;
CREATE INDEX events_by_record ON record_events (record_id);
CREATE INDEX events_by_time ON record_events (at);

-- A reader has been given a history's events up to `given`. While `run` is its latest, those after `start` are given again.
CREATE TABLE reader_marks (
  history_id INTEGER NOT NULL REFERENCES histories ON DELETE CASCADE,
  reader TEXT NOT NULL,
  run INTEGER NOT NULL,
  start INTEGER NOT NULL,
  given INTEGER NOT NULL,
  PRIMARY KEY (history_id, reader)
) STRICT, WITHOUT ROWID;

-- The chunks that a Source's pages are next compared with. A page gets a row only once something happens to it.
CREATE TABLE page_chunks (
  history_id INTEGER NOT NULL REFERENCES histories ON DELETE CASCADE,
  position INTEGER NOT NULL,
  count INTEGER NOT NULL,
  url INTEGER NOT NULL,
  title INTEGER,
  date INTEGER,
  modified INTEGER,
  PRIMARY KEY (history_id, position)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER use_page_packs AFTER INSERT ON page_chunks BEGIN
  UPDATE pack_uses SET uses = uses + 1 WHERE pack_id IN (new.url, new.title, new.date, new.modified);
END;
CREATE TRIGGER release_page_packs AFTER DELETE ON page_chunks BEGIN
  UPDATE pack_uses SET uses = uses - 1 WHERE pack_id IN (old.url, old.title, old.date, old.modified);
END;

CREATE TRIGGER note_run_begun AFTER INSERT ON runs BEGIN
  UPDATE histories SET begun_run = new.id WHERE source_id = new.source_id;
END;
CREATE TRIGGER leave_history BEFORE DELETE ON sources BEGIN
  UPDATE histories SET removed_source = old.id, removed_scope = old.scope WHERE source_id = old.id;
END;
-- A new Source takes over the history of its scope, as it does the runs.
CREATE TRIGGER take_history AFTER INSERT ON sources BEGIN
  UPDATE histories SET source_id = new.id
  WHERE id = (SELECT max(id) FROM histories WHERE source_id IS NULL AND removed_scope = new.scope);
  INSERT INTO histories (source_id) SELECT new.id WHERE NOT EXISTS (SELECT 1 FROM histories WHERE source_id = new.id);
END;
CREATE TRIGGER forget_history AFTER DELETE ON runs WHEN old.source_id IS NULL BEGIN
  DELETE FROM histories WHERE source_id IS NULL AND removed_scope = old.scope
    AND NOT EXISTS (SELECT 1 FROM runs WHERE scope = old.scope);
END;
-- The row that stands for a record is one of a Source that exists, and then one that is listed, and then the oldest.
CREATE VIEW leading_rows AS
SELECT r.id, r.id = (
  SELECT twin.id FROM records twin JOIN histories h ON h.id = twin.history_id WHERE twin.identity = r.identity
  ORDER BY h.source_id IS NULL, twin.state != 'listed', twin.state = 'retired', twin.id LIMIT 1
) AS leads FROM records r;
CREATE TRIGGER choose_leading_rows AFTER UPDATE OF source_id ON histories BEGIN
  UPDATE records SET duplicate = NOT duplicate
  WHERE identity IN (SELECT identity FROM records WHERE history_id = new.id)
    AND duplicate = (SELECT leads FROM leading_rows WHERE id = records.id);
END;

-- What each Source lists or has listed. With `NOT duplicate`, each record is there once.
CREATE VIEW source_records AS
SELECT records.*, source_id AS source, coalesce(last_seen, histories.state ->> 'ranAt') AS seen_at
FROM records JOIN histories ON histories.id = history_id
WHERE source_id NOT NULL AND records.state != 'retired';

DROP TABLE latest_changes;
DROP TABLE summaries;

ALTER TABLE chunks ADD COLUMN period INTEGER;
UPDATE chunks SET checksum = checksum(offsite, position, count, url, title, date, modified, size, body, kind, foundOn, NULL)
WHERE checksum = checksum(offsite, position, count, url, title, date, modified, size, body, kind, foundOn);
DROP TRIGGER use_packs;
CREATE TRIGGER use_packs AFTER INSERT ON chunks BEGIN
  INSERT INTO pack_uses
  SELECT id, 1 FROM packs
  WHERE id IN (new.url, new.title, new.date, new.modified, new.size, new.body, new.kind, new.foundOn, new.period)
  ON CONFLICT DO UPDATE SET uses = uses + 1;
END;
DROP TRIGGER release_packs;
CREATE TRIGGER release_packs AFTER DELETE ON chunks BEGIN
  UPDATE pack_uses SET uses = uses - 1
  WHERE pack_id IN (old.url, old.title, old.date, old.modified, old.size, old.body, old.kind, old.foundOn, old.period);
END;
