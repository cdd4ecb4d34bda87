-- +goose Up
-- A game's policy, with public and pace_ms.
ALTER TABLE games ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN claimable INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN no_takebacks INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN no_rematch INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN compulsory INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN first_move_ms INTEGER NOT NULL DEFAULT 0;
UPDATE games SET rated = 1, claimable = 1, first_move_ms = 30000 WHERE matched;
UPDATE games SET no_takebacks = 1, no_rematch = 1, compulsory = 1 WHERE tournament IS NOT NULL;

ALTER TABLE games ADD COLUMN rating_void INTEGER NOT NULL DEFAULT 0; -- it ended before each side had moved
ALTER TABLE games ADD COLUMN spent_offers TEXT NOT NULL DEFAULT ''; -- declined or withdrawn, such as "X:draw@4"
