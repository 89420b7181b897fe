-- A row that has left its list is kept, so that its Sources keep its name, and it returns with its note.
ALTER TABLE entries ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
-- A row keeps the sites that it had, and through them their Sources.
ALTER TABLE entry_addresses ADD COLUMN former INTEGER NOT NULL DEFAULT 0;

-- A note is on a host's address, as all were before, or on a body or a Source.
ALTER TABLE notes RENAME COLUMN address TO subject;

-- Where a Source was before it moved. It has no foreign key, so that it outlasts a removal that is undone.
CREATE TABLE former_sites (source_id TEXT NOT NULL, site TEXT NOT NULL, PRIMARY KEY (source_id, site)) STRICT, WITHOUT ROWID;
CREATE TRIGGER source_moved AFTER UPDATE OF definition ON sources WHEN old.site != new.site BEGIN
  INSERT INTO former_sites VALUES (old.id, old.site) ON CONFLICT DO NOTHING;
END;

-- A scope without its scheme and "www.". A Source serves every seed that leads to its scope, however that is spelled.
ALTER TABLE sources ADD COLUMN place TEXT
  GENERATED ALWAYS AS (substr(replace(scope, '://www.', '://'), instr(scope, '://') + 3));
ALTER TABLE investigations ADD COLUMN place TEXT
  GENERATED ALWAYS AS (substr(replace(scope, '://www.', '://'), instr(scope, '://') + 3));
CREATE INDEX sources_by_place ON sources (place);
CREATE INDEX investigations_by_place ON investigations (place);

DROP VIEW shared_sources;
CREATE VIEW shared_sources AS
SELECT seeds.id AS seed_id, address, sources.id AS source_id
FROM seeds
JOIN investigations ON investigations.id = investigation_id AND investigations.seed_id = seeds.id
JOIN sources USING (place)
WHERE listed AND sources.seed_id IS NOT seeds.id AND 'rejected' IS NOT (
  SELECT verdict FROM decisions WHERE seed_id = seeds.id AND strategy = investigations.strategy ORDER BY id DESC LIMIT 1
);

DROP TRIGGER scope_covered;
DROP TRIGGER scope_uncovered;
DROP TRIGGER scope_shared;
CREATE TRIGGER scope_covered AFTER INSERT ON sources BEGIN
  UPDATE seeds SET listed = listed WHERE id IN (SELECT seed_id FROM investigations WHERE place = new.place);
END;
CREATE TRIGGER scope_uncovered AFTER DELETE ON sources BEGIN
  UPDATE seeds SET listed = listed WHERE id IN (SELECT seed_id FROM investigations WHERE place = old.place);
END;
CREATE TRIGGER scope_shared AFTER INSERT ON investigations WHEN new.place IN (SELECT place FROM sources) BEGIN
  UPDATE sources_revision SET revision = revision + 1;
END;

-- Crumbs that the analyst has said lead to no records of this body's.
CREATE TABLE dismissed_crumbs (
  entry_id INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
  url TEXT NOT NULL,
  PRIMARY KEY (entry_id, url)
) STRICT, WITHOUT ROWID;
