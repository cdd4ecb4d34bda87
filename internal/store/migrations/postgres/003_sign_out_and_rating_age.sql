-- As for SQLite, which has the comments.

-- +goose Up
CREATE INDEX tokens_by_player ON tokens (player);

DELETE FROM links WHERE hash IN (SELECT hash FROM (
    SELECT hash, row_number() OVER (PARTITION BY player ORDER BY expires_at DESC) AS place FROM links) AS ranked WHERE place > 1);
CREATE UNIQUE INDEX links_by_player ON links (player);

ALTER TABLE ratings
    ADD rated_at       BIGINT NOT NULL DEFAULT 0,
    ADD provisional_at BIGINT NOT NULL DEFAULT 0,
    ADD established    BOOLEAN NOT NULL DEFAULT FALSE;

UPDATE ratings SET rated_at = coalesce((SELECT max(changed_at) FROM (
    SELECT changed_at FROM games WHERE x_player = player AND counted AND width * 10000 + height * 100 + line_length = variant UNION ALL
    SELECT changed_at FROM games WHERE o_player = player AND counted AND width * 10000 + height * 100 + line_length = variant
) AS played), (extract(epoch FROM now()) * 1000)::bigint);

UPDATE ratings SET provisional_at = rated_at + 86400000 * CASE WHEN deviation > 110 THEN 0 ELSE
    1 + floor(least((110 * 110 - deviation * deviation) / (173.7178 * volatility * 173.7178 * volatility), 36500))::bigint END;
UPDATE ratings SET established = deviation <= 110 AND provisional_at > extract(epoch FROM now()) * 1000;

DROP INDEX leaderboard;
CREATE INDEX leaderboard ON ratings (variant, established, rating);
CREATE INDEX ratings_by_expiry ON ratings (provisional_at) WHERE established;
