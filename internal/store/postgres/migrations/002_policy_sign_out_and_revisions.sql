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
ALTER TABLE games ADD COLUMN rating_changes TEXT NOT NULL DEFAULT ''; -- each side's, as JSON, once it is counted

-- How many nodes this one hears through NATS, with itself. It has no default, so a
-- node of the first release can never again get a lease.
DELETE FROM nodes;
ALTER TABLE nodes ADD COLUMN reach INTEGER NOT NULL;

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
CREATE INDEX leaderboard ON ratings (variant, established, rating, player);
CREATE INDEX ratings_by_expiry ON ratings (provisional_at) WHERE established;

CREATE TABLE rating_history (
    player  TEXT NOT NULL REFERENCES players,
    variant BIGINT NOT NULL,
    games   BIGINT NOT NULL,
    rating  DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player, variant, games)
);
INSERT INTO rating_history (player, variant, games, rating) SELECT player, variant, games, rating FROM ratings;

-- The revision goes up with each change to a tournament's report.
ALTER TABLE tournaments ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;

ALTER TABLE games ADD COLUMN rule BIGINT NOT NULL DEFAULT 0; -- 1 for freestyle, 2 for exact; also the millions of a variant's number
ALTER TABLE games ADD COLUMN swap BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN swapped BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN early_tie BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN budgets TEXT NOT NULL DEFAULT ''; -- each side's, as JSON
ALTER TABLE games ADD COLUMN times_ms TEXT NOT NULL DEFAULT ''; -- of the moves after the opening, such as "98 101"

ALTER TABLE tournaments ADD COLUMN book TEXT NOT NULL DEFAULT ''; -- the maker's openings that fit the board, a line of moves for each

-- Stale results lack statistics, and a server counts them again from the games.
ALTER TABLE tournaments ADD COLUMN stale BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE tournaments SET stale = TRUE;
CREATE INDEX stale_tournaments ON tournaments (number) WHERE stale;

ALTER TABLE tournaments ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments ADD COLUMN unlisted BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX listed_tournaments ON tournaments (number) WHERE NOT unlisted;
CREATE INDEX tournaments_by_maker ON tournaments (maker, status);

-- The rosters of open tournaments.
CREATE TABLE entrants (
    tournament TEXT NOT NULL REFERENCES tournaments (id),
    player     TEXT NOT NULL REFERENCES players,
    number     BIGINT NOT NULL, -- in the order of joining
    state      TEXT NOT NULL,
    PRIMARY KEY (tournament, player)
);
CREATE INDEX entrants_by_player ON entrants (player);

-- The ladder. Its games are those of the tournament 'ladder'.
CREATE TABLE ladder_versions (
    number  BIGINT PRIMARY KEY,
    player  TEXT NOT NULL REFERENCES players,
    variant BIGINT NOT NULL,
    name    TEXT NOT NULL,
    record  TEXT NOT NULL, -- JSON
    UNIQUE (variant, player, name)
);

CREATE TABLE ladder_scores (
    version_a BIGINT NOT NULL REFERENCES ladder_versions ON DELETE CASCADE,
    version_b BIGINT NOT NULL REFERENCES ladder_versions ON DELETE CASCADE,
    record    TEXT NOT NULL, -- JSON
    PRIMARY KEY (version_a, version_b)
);
CREATE INDEX ladder_scores_by_b ON ladder_scores (version_b);

CREATE TABLE ladder_pairs (
    number    BIGINT PRIMARY KEY, -- its games have the slots 2 × number − 1 and 2 × number
    version_a BIGINT NOT NULL REFERENCES ladder_versions ON DELETE CASCADE,
    version_b BIGINT NOT NULL REFERENCES ladder_versions ON DELETE CASCADE,
    done      BOOLEAN NOT NULL,
    counted   BIGINT NOT NULL -- how many of its games, from the first
);
CREATE INDEX ladder_pairs_by_a ON ladder_pairs (version_a);
CREATE INDEX ladder_pairs_by_b ON ladder_pairs (version_b);
