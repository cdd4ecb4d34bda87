-- +goose Up
ALTER TABLE games ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
UPDATE games SET rated = 1 WHERE matched;
ALTER TABLE games ADD COLUMN spent_offers TEXT NOT NULL DEFAULT ''; -- declined or withdrawn, such as "X:draw@4"
