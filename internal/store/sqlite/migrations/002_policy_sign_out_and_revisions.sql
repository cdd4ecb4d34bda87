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
ALTER TABLE games ADD COLUMN rating_changes TEXT NOT NULL DEFAULT ''; -- each side's, as JSON, once it is counted

CREATE INDEX tokens_by_player ON tokens (player);

-- A player has one code, the newest.
DELETE FROM links WHERE hash IN (SELECT hash FROM (
    SELECT hash, row_number() OVER (PARTITION BY player ORDER BY expires_at DESC) AS place FROM links) WHERE place > 1);
CREATE UNIQUE INDEX links_by_player ON links (player);

-- The end of the last rated game. The deviation is as of then.
ALTER TABLE ratings ADD rated_at INTEGER NOT NULL DEFAULT 0;
-- When the rating becomes provisional, if no game is played.
ALTER TABLE ratings ADD provisional_at INTEGER NOT NULL DEFAULT 0;
-- Cleared once provisional_at has passed, so that an index can hold the leaderboard's order.
ALTER TABLE ratings ADD established INTEGER NOT NULL DEFAULT 0;

UPDATE ratings SET rated_at = coalesce((SELECT max(changed_at) FROM (
    SELECT changed_at FROM games WHERE x_player = player AND counted AND width * 10000 + height * 100 + line_length = variant UNION ALL
    SELECT changed_at FROM games WHERE o_player = player AND counted AND width * 10000 + height * 100 + line_length = variant
)), unixepoch() * 1000);

-- This is Rating.EstablishedFor.
UPDATE ratings SET provisional_at = rated_at + 86400000 * CASE WHEN deviation > 110 THEN 0 ELSE
    1 + CAST(min((110 * 110 - deviation * deviation) / (173.7178 * volatility * 173.7178 * volatility), 36500) AS INTEGER) END;
UPDATE ratings SET established = deviation <= 110 AND provisional_at > unixepoch() * 1000;

DROP INDEX leaderboard;
CREATE INDEX leaderboard ON ratings (variant, established, rating, player);
CREATE INDEX ratings_by_expiry ON ratings (provisional_at) WHERE established;

-- A player's rating after each number of rated games.
CREATE TABLE rating_history (
    player  TEXT NOT NULL REFERENCES players,
    variant INTEGER NOT NULL,
    games   INTEGER NOT NULL,
    rating  REAL NOT NULL,
    PRIMARY KEY (player, variant, games)
) STRICT, WITHOUT ROWID;
INSERT INTO rating_history (player, variant, games, rating) SELECT player, variant, games, rating FROM ratings;

-- The revision goes up with each change to a tournament's report.
ALTER TABLE tournaments ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;

-- Reading the revision from the row would pass through all of its results.
CREATE INDEX tournament_revisions ON tournaments (id, maker, revision);

ALTER TABLE games ADD COLUMN rule INTEGER NOT NULL DEFAULT 0; -- 1 for freestyle, 2 for exact; also the millions of a variant's number
ALTER TABLE games ADD COLUMN swap INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN swapped INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN early_tie INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN budgets TEXT NOT NULL DEFAULT ''; -- each side's, as JSON
ALTER TABLE games ADD COLUMN times_ms TEXT NOT NULL DEFAULT ''; -- of the moves after the opening, such as "98 101"

ALTER TABLE tournaments ADD COLUMN book TEXT NOT NULL DEFAULT ''; -- the maker's openings that fit the board, a line of moves for each

-- Stale results lack statistics, and a server counts them again from the games.
ALTER TABLE tournaments ADD COLUMN stale INTEGER NOT NULL DEFAULT 0;
UPDATE tournaments SET stale = 1;
CREATE INDEX stale_tournaments ON tournaments (number) WHERE stale;

ALTER TABLE tournaments ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments ADD COLUMN unlisted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX listed_tournaments ON tournaments (number) WHERE NOT unlisted;
CREATE INDEX tournaments_by_maker ON tournaments (maker, status);

-- The rosters of open tournaments.
CREATE TABLE entrants (
    tournament TEXT NOT NULL REFERENCES tournaments (id),
    player     TEXT NOT NULL REFERENCES players,
    number     INTEGER NOT NULL, -- in the order of joining
    state      TEXT NOT NULL,
    PRIMARY KEY (tournament, player)
) STRICT;
CREATE INDEX entrants_by_player ON entrants (player);

-- The ladder. Its games are those of the tournament 'ladder'.
CREATE TABLE ladder_versions (
    number  INTEGER PRIMARY KEY,
    player  TEXT NOT NULL REFERENCES players,
    variant INTEGER NOT NULL,
    name    TEXT NOT NULL,
    record  TEXT NOT NULL, -- JSON
    UNIQUE (variant, player, name)
) STRICT;

CREATE TABLE ladder_scores (
    version_a INTEGER NOT NULL REFERENCES ladder_versions ON DELETE CASCADE,
    version_b INTEGER NOT NULL REFERENCES ladder_versions ON DELETE CASCADE,
    record    TEXT NOT NULL, -- JSON
    PRIMARY KEY (version_a, version_b)
) STRICT;
CREATE INDEX ladder_scores_by_b ON ladder_scores (version_b);

CREATE TABLE ladder_pairs (
    number    INTEGER PRIMARY KEY, -- its games have the slots 2 × number − 1 and 2 × number
    version_a INTEGER NOT NULL REFERENCES ladder_versions ON DELETE CASCADE,
    version_b INTEGER NOT NULL REFERENCES ladder_versions ON DELETE CASCADE,
    done      INTEGER NOT NULL,
    counted   INTEGER NOT NULL -- how many of its games, from the first
) STRICT;
CREATE INDEX ladder_pairs_by_a ON ladder_pairs (version_a);
CREATE INDEX ladder_pairs_by_b ON ladder_pairs (version_b);
