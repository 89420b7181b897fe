-- The hosts that are done, of each list that is under way. A list's rows go when it ends.
CREATE TABLE batch_progress (
  batch TEXT NOT NULL,
  position INTEGER NOT NULL,
  investigation_id INTEGER NOT NULL REFERENCES investigations ON DELETE CASCADE,
  PRIMARY KEY (batch, position)
) STRICT, WITHOUT ROWID;
