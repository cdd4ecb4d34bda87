package store

import (
	"database/sql"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// newMatch saves a rated game in play, and returns it as it is once X has won.
func newMatch(t *testing.T, s *Store, id string, v rules.Variant, x, o protocol.Player) game.Game {
	g := seated(id, protocol.Play, x, o)
	g.Matched, g.Policy.Rated, g.Underway, g.ChangedAt = true, true, true, time.Now()
	g.Board, g.Moves = must(rules.New(v)), []rules.Cell{{}, {X: 1}}
	for _, move := range g.Moves {
		g.Board = must(g.Board.Play(move))
	}
	must(0, saveGames(t.Context(), s, g))
	g.Seq, g.Status, g.Winner = 2, protocol.Win, rules.X
	return g
}

var (
	small = rules.Variant{Width: 3, Height: 3, LineLength: 3}
	large = rules.Variant{Width: 10, Height: 9, LineLength: 5}
)

func standing(p protocol.Player, v rules.Variant, r rating.Rating, games int) account.Standing {
	return account.Standing{Player: p, Variant: v, Rating: r, Games: games}
}

func TestARatedResultCountsOnceOnItsVariant(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx, north, south := t.Context(), newPerson(t, s, "North"), newPerson(t, s, "South")
		expect(t, "variants at first", must(s.RatedVariants(ctx)), nil)
		expect(t, "a newcomer", fmt.Sprint(s.Strength(ctx, north.ID, small)), fmt.Sprint(float64(rating.Newcomer.Value), rating.Newcomer.Deviation, nil))

		won := newMatch(t, s, "won", small, north, south)
		must(0, saveGames(ctx, s, won))
		won.Seq, won.Rematch = 3, "next"
		must(0, saveGames(ctx, s, won))
		aborted := newMatch(t, s, "aborted", small, north, south)
		aborted.Status, aborted.Winner = protocol.Aborted, rules.Empty
		must(0, saveGames(ctx, s, aborted))
		level := rating.Newcomer
		for _, id := range []string{"tie", "another tie"} {
			tied := newMatch(t, s, id, large, north, south)
			tied.Status, tied.Winner = protocol.Tie, rules.Empty
			must(0, saveGames(ctx, s, tied))
			level = level.After(rating.Result{Opponent: level, Score: 0.5})
		}

		winner := standing(north, small, rating.Newcomer.After(rating.Result{Opponent: rating.Newcomer, Score: 1}), 1)
		loser := standing(south, small, rating.Newcomer.After(rating.Result{Opponent: rating.Newcomer}), 1)
		expect(t, "leaders", must(s.Leaders(ctx, small, 0, 5)), []account.Standing{winner, loser})
		expect(t, "the leader", must(s.Leaders(ctx, small, 0, 1)), []account.Standing{winner})
		expect(t, "standings", must(s.StandingsAt(ctx, north.ID, time.Time{})), []account.Standing{standing(north, large, level, 2), winner})
		expect(t, "variants", must(s.RatedVariants(ctx)), []rules.Variant{small, large})
		expect(t, "strength", fmt.Sprint(s.Strength(ctx, south.ID, small)), fmt.Sprint(float64(loser.Rating.Value), loser.Rating.Deviation, nil))
	})
}

// setRating gives a player a rating on the small board, from a game so many days ago.
func setRating(t *testing.T, s *Store, player protocol.Player, r rating.Rating, daysAgo time.Duration) {
	at := time.Now().Add(-daysAgo * rating.Period)
	must(0, s.write(t.Context(), exec(`INSERT INTO ratings (player, variant, rating, deviation, volatility, games, rated_at, provisional_at, established)
		VALUES ($1, $2, $3, $4, $5, 1, $6, $7, $8)`, player.ID, variantNumber(small), r.Value, r.Deviation, r.Volatility,
		at.UnixMilli(), at.Add(r.EstablishedFor()).UnixMilli(), !r.Provisional())))
}

func leaderLines(t *testing.T, s *Store) (lines []string) {
	for _, l := range must(s.Leaders(t.Context(), small, 0, 10)) {
		lines = append(lines, fmt.Sprintf("%s %.0f", l.Player.Name, l.Rating.Deviation))
	}
	return lines
}

func TestAnAbsenceCountsInRankingMatchingAndRating(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx, absent, lucky := t.Context(), newPerson(t, s, "Absent"), newPerson(t, s, "Lucky")
		then, luck := rating.Rating{Value: 1900, Deviation: 60, Volatility: 0.06}, rating.Rating{Value: 2000, Deviation: 200, Volatility: 0.06}
		setRating(t, s, absent, then, 79)
		setRating(t, s, lucky, luck, 0)
		setRating(t, s, newPerson(t, s, "Resting"), rating.Rating{Value: 1600, Deviation: 60, Volatility: 0.06}, 78)
		setRating(t, s, newPerson(t, s, "Regular"), rating.Rating{Value: 1400, Deviation: 60, Volatility: 0.06}, 0)
		expect(t, "leaders", leaderLines(t, s), []string{"Resting 110", "Regular 60", "Lucky 200", "Absent 110"})

		now := then.AfterAbsence(79 * rating.Period)
		expect(t, "strength", fmt.Sprint(s.Strength(ctx, absent.ID, small)), fmt.Sprint(float64(1900), now.Deviation, nil))
		expect(t, "shown", must(s.StandingsAt(ctx, absent.ID, time.Now()))[0].Rating, now)

		must(0, saveGames(ctx, s, newMatch(t, s, "back", small, absent, lucky)))
		expect(t, "the leader after a game", must(s.Leaders(ctx, small, 0, 1)),
			[]account.Standing{standing(absent, small, now.After(rating.Result{Opponent: luck, Score: 1}), 2)})
	})
}

func TestTheLeaderboardReadsOnlyIndexes(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		must(s.db.Writer.Exec(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000)
			INSERT INTO players (id, name, bot, created_at) SELECT CAST(i AS TEXT), 'P', FALSE, i FROM n;
			INSERT INTO ratings (player, variant, rating, deviation, volatility, games, established)
			SELECT id, 30303, created_at, 60, 0.06, 1, created_at % 10 = 0 FROM players`))
		must(s.Leaders(t.Context(), small, 0, 50))
		expect(t, "expired ratings left", must(s.number(t.Context(), `SELECT count(*) FROM ratings WHERE established`)), 0)
		must(s.db.Writer.Exec(`ANALYZE`))

		explain, scan := "EXPLAIN ", sqldb.Value[string]
		if !IsPostgres(location) {
			explain, scan = "EXPLAIN QUERY PLAN ", func(rows *sql.Rows) (step string, err error) {
				err = rows.Scan(new(int), new(int), new(int), &step)
				return step, err
			}
		}
		for text, index := range map[string]string{
			listLeaders: "leaderboard", findExpiredRatings: "ratings_by_expiry", strings.ReplaceAll(countAbove, "$2", "'4000'"): "leaderboard",
		} {
			text = strings.NewReplacer("$1", "30303", "$2", "50", "$3", "100").Replace(text)
			plan := strings.Join(must(query(t.Context(), s, scan, explain+text)), "\n")
			if !strings.Contains(plan, index) || regexp.MustCompile(`SCAN (ratings|players)|B-TREE|Seq Scan|Sort`).MatchString(plan) {
				t.Errorf("%s\nis run as\n%s", text, plan)
			}
		}
	})
}

func TestTheUpgradeDatesRatingsByTheirLastGames(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, stop := run(t, location)
		north, south := newPerson(t, s, "North"), newPerson(t, s, "South")
		for _, m := range []struct {
			variant rules.Variant
			x, o    protocol.Player
			daysAgo time.Duration
		}{{small, north, south, 200}, {small, south, north, 100}, {large, north, south, 0}, {small, newPerson(t, s, "West"), south, 10}} {
			g := newMatch(t, s, fmt.Sprint(m.daysAgo), m.variant, m.x, m.o)
			g.ChangedAt = time.Now().Add(-m.daysAgo * rating.Period)
			must(0, saveGames(t.Context(), s, g))
		}
		must(s.db.Writer.Exec(`
			DROP INDEX tokens_by_player; DROP INDEX links_by_player; DROP INDEX ratings_by_expiry; DROP INDEX leaderboard;
			ALTER TABLE ratings DROP rated_at; ALTER TABLE ratings DROP provisional_at; ALTER TABLE ratings DROP established;
			CREATE INDEX leaderboard ON ratings (variant, rating); DROP TABLE rating_history;
			DROP TABLE ladder_pairs; DROP TABLE ladder_scores; DROP TABLE ladder_versions;
			UPDATE ratings SET deviation = 60, volatility = 0.06, rating = 1500 + (SELECT length(name) FROM players WHERE id = player);
			INSERT INTO links (hash, player, expires_at) SELECT hash, '` + north.ID + `', row_number() OVER () FROM tokens`))
		for column := range strings.SplitSeq(policyColumns+", rating_void, spent_offers, rating_changes, budgets, times_ms, rule, swapped", ", ") {
			must(s.db.Writer.Exec(`ALTER TABLE games DROP ` + column))
		}
		must(s.db.Writer.Exec(map[bool]string{false: `DROP INDEX tournament_revisions`, true: `ALTER TABLE nodes DROP reach`}[IsPostgres(location)]))
		must(s.db.Writer.Exec(`DROP TABLE entrants; DROP INDEX listed_tournaments; DROP INDEX tournaments_by_maker;
			ALTER TABLE tournaments DROP name; ALTER TABLE tournaments DROP unlisted;
			DROP INDEX stale_tournaments; ALTER TABLE tournaments DROP stale; ALTER TABLE tournaments DROP book;
			ALTER TABLE tournaments DROP revision; DELETE FROM goose_db_version WHERE version_id = 2`))
		stop() // it is now of format 1
		s, _ = run(t, location)

		expect(t, "leaders", leaderLines(t, s), []string{"South 68", "West 68", "North 120"})
		expect(t, "the history", must(s.RatingHistory(t.Context(), north.ID, small, 9)), []account.PastRating{{Games: 2, Value: 1505}})
		life := rating.Rating{Deviation: 60, Volatility: 0.06}.EstablishedFor().Milliseconds()
		expect(t, "ratings that last as long as new ones", must(s.number(t.Context(), `SELECT count(*) FROM ratings WHERE provisional_at - rated_at = $1`, life)), 5)
		expect(t, "the expiry of the codes kept", must(s.number(t.Context(), `SELECT sum(expires_at) FROM links`)), 3)
	})
}
