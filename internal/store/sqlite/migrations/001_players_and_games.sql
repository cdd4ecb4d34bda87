-- Times are milliseconds since 1970, and booleans are 0 or 1.

-- +goose Up
PRAGMA application_id = 1414812756; -- "TTTT"

-- One row. The id tells this database's cookies from another's on the same host.
CREATE TABLE server (
    id    TEXT NOT NULL,
    probe BLOB -- rewritten to find out whether saving works
) STRICT;
INSERT INTO server (id) VALUES (lower(hex(randomblob(4))));

CREATE TABLE players (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    bot        INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    banned     INTEGER NOT NULL DEFAULT 0,
    deleted    INTEGER NOT NULL DEFAULT 0, -- the row stays, nameless, for their opponents' games
    moderated  INTEGER -- the number of the operator's last change to them, in the order of commits
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX bot_names ON players (name) WHERE bot;
CREATE UNIQUE INDEX players_moderated ON players (moderated) WHERE moderated IS NOT NULL;

CREATE TABLE tokens (
    hash       BLOB PRIMARY KEY, -- SHA-256
    player     TEXT NOT NULL REFERENCES players,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE tournaments (
    number     INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    maker      TEXT NOT NULL REFERENCES players,
    maker_key  TEXT,
    settings   TEXT NOT NULL, -- JSON, as POST /v1/tournaments takes it
    status     TEXT NOT NULL,
    results    TEXT NOT NULL, -- JSON; the games are the truth, and this is their sum
    created_at INTEGER NOT NULL,
    pruned     INTEGER NOT NULL DEFAULT 0 -- its games are gone, or going
) STRICT;
CREATE UNIQUE INDEX tournaments_by_key ON tournaments (maker, maker_key) WHERE maker_key IS NOT NULL;
CREATE INDEX tournaments_running ON tournaments (number) WHERE status = 'RUNNING';

CREATE TABLE games (
    number        INTEGER PRIMARY KEY, -- in the order that they were made
    id            TEXT NOT NULL UNIQUE,
    width         INTEGER NOT NULL,
    height        INTEGER NOT NULL,
    line_length   INTEGER NOT NULL,
    creator       TEXT REFERENCES players,
    creator_key   TEXT,
    public        INTEGER NOT NULL,
    matched       INTEGER NOT NULL,
    pace_ms       INTEGER NOT NULL,
    initial_ms    INTEGER NOT NULL, -- 0 for no clock
    increment_ms  INTEGER NOT NULL,
    move_ms       INTEGER NOT NULL,
    x_score       REAL NOT NULL, -- before this game
    o_score       REAL NOT NULL,
    opening_moves INTEGER NOT NULL,
    rematch_of    TEXT NOT NULL,
    tournament    TEXT REFERENCES tournaments (id),
    slot          INTEGER NOT NULL, -- this and the next three are 0 outside tournaments
    round         INTEGER NOT NULL,
    think_ms      INTEGER NOT NULL,
    seed          INTEGER NOT NULL,
    created_at    INTEGER NOT NULL,

    -- A plain move or a takeback changes only these, and no index holds any of them.
    seq           INTEGER NOT NULL,
    board_seq     INTEGER NOT NULL,
    moves         TEXT NOT NULL, -- two digits each, x then y
    offers        TEXT NOT NULL, -- such as "X:rematch O:draw"
    x_left_ms     INTEGER NOT NULL, -- as of turn_began
    o_left_ms     INTEGER NOT NULL,
    turn_began    INTEGER NOT NULL,
    underway      INTEGER NOT NULL,
    changed_at    INTEGER NOT NULL,
    wake_at       INTEGER NOT NULL,

    x_player      TEXT REFERENCES players,
    x_taken       INTEGER NOT NULL,
    x_house       INTEGER NOT NULL,
    x_label       TEXT NOT NULL,
    o_player      TEXT REFERENCES players,
    o_taken       INTEGER NOT NULL,
    o_house       INTEGER NOT NULL,
    o_label       TEXT NOT NULL,
    status        TEXT NOT NULL,
    unfinished    INTEGER NOT NULL,
    winner        TEXT NOT NULL,
    reason        TEXT NOT NULL,
    detail        TEXT NOT NULL,
    rematch       TEXT NOT NULL,
    counted       INTEGER NOT NULL DEFAULT 0 -- in the ratings
) STRICT;
CREATE UNIQUE INDEX games_by_key ON games (creator, creator_key) WHERE creator_key IS NOT NULL;
CREATE INDEX games_by_creator ON games (creator, unfinished, number) WHERE creator IS NOT NULL;
CREATE INDEX games_by_x ON games (x_player, unfinished, number) WHERE x_player IS NOT NULL;
CREATE INDEX games_by_o ON games (o_player, unfinished, number) WHERE o_player IS NOT NULL;
CREATE INDEX games_unfinished ON games (number) WHERE unfinished;
CREATE INDEX games_between_house ON games (number) WHERE unfinished AND x_house AND o_house AND tournament IS NULL;
CREATE INDEX games_live ON games (number) WHERE public AND status = 'PLAY';
CREATE INDEX games_prunable ON games (created_at) WHERE NOT unfinished AND NOT matched AND tournament IS NULL;
CREATE INDEX games_by_tournament ON games (tournament, unfinished, number) WHERE tournament IS NOT NULL;
-- A slot is played once. Only a game that was called off leaves it free again.
CREATE UNIQUE INDEX games_by_slot ON games (tournament, slot) WHERE tournament IS NOT NULL AND status <> 'ABORTED';

-- A ring of the latest moves, which rows of games may lack. See journal.go.
CREATE TABLE journal (
    slot    INTEGER PRIMARY KEY,
    written INTEGER NOT NULL, -- the later, the higher
    lines   TEXT NOT NULL
) STRICT;

-- Codes that give a player a token on another device.
CREATE TABLE links (
    hash       BLOB PRIMARY KEY, -- SHA-256
    player     TEXT NOT NULL REFERENCES players,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX links_by_expiry ON links (expires_at);

CREATE TABLE ratings (
    player     TEXT NOT NULL REFERENCES players,
    variant    INTEGER NOT NULL, -- width, height and line length, two digits each
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    games      INTEGER NOT NULL,
    PRIMARY KEY (player, variant)
) STRICT, WITHOUT ROWID;
CREATE INDEX leaderboard ON ratings (variant, rating);
