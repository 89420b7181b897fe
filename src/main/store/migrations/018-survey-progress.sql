-- 'cancelled', or 'interrupted' until the survey has come to its end.
ALTER TABLE surveys ADD COLUMN ended TEXT;
-- The process that is at work on it.
ALTER TABLE surveys ADD COLUMN worker INTEGER;
