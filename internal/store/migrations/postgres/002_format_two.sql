-- The SQLite migration of the same number explains the columns that they share.

-- +goose Up
ALTER TABLE games ADD COLUMN rated BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE games SET rated = TRUE WHERE matched;
ALTER TABLE games ADD COLUMN spent_offers TEXT NOT NULL DEFAULT '';
