-- +goose Up
-- The revision goes up with each change to a tournament's report.
ALTER TABLE tournaments ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;

-- Reading the revision from the row would pass through all of its results.
CREATE INDEX tournament_revisions ON tournaments (id, maker, revision);
