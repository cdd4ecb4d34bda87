-- The SQLite migration of the same number explains the columns that they share.

-- +goose Up
ALTER TABLE games ADD COLUMN rated BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN claimable BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN no_takebacks BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN no_rematch BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN compulsory BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN first_move_ms BIGINT NOT NULL DEFAULT 0;
UPDATE games SET rated = TRUE, claimable = TRUE, first_move_ms = 30000 WHERE matched;
UPDATE games SET no_takebacks = TRUE, no_rematch = TRUE, compulsory = TRUE WHERE tournament IS NOT NULL;

ALTER TABLE games ADD COLUMN rating_void BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN spent_offers TEXT NOT NULL DEFAULT '';

-- How many nodes this one hears through NATS, with itself. It has no default, so a
-- node of the first release can never again get a lease.
DELETE FROM nodes;
ALTER TABLE nodes ADD COLUMN reach INTEGER NOT NULL;
