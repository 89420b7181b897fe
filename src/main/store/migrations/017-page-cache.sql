-- The old readings name no links, so a crawl cannot go on from them. Its first run reads each page afresh.
DROP TRIGGER forget_page_readings;
DROP TABLE page_readings;

-- Each address that a scope's crawl has met: how it got there, what it listed, and how to ask whether it has changed.
CREATE TABLE page_cache (
  scope TEXT NOT NULL,
  url TEXT NOT NULL,
  page TEXT NOT NULL,
  -- What it lists, packed, if it lists anything.
  files BLOB,
  UNIQUE (scope, url)
) STRICT;
CREATE TRIGGER forget_page_cache AFTER DELETE ON runs
WHEN NOT EXISTS (SELECT 1 FROM runs WHERE scope = old.scope) AND NOT EXISTS (SELECT 1 FROM sources WHERE scope = old.scope) BEGIN
  DELETE FROM page_cache WHERE scope = old.scope;
END;
