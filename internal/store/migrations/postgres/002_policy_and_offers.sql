-- The SQLite migration of the same number explains the columns that they share.

-- +goose Up
ALTER TABLE games ADD COLUMN rated BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE games SET rated = TRUE WHERE matched;
ALTER TABLE games ADD COLUMN spent_offers TEXT NOT NULL DEFAULT '';

-- How many nodes this one hears through NATS, with itself. It has no default, so a
-- node of the first release can never again get a lease.
DELETE FROM nodes;
ALTER TABLE nodes ADD COLUMN reach INTEGER NOT NULL;
