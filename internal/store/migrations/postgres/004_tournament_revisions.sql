-- +goose Up
-- The revision goes up with each change to a tournament's report.
ALTER TABLE tournaments ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;
