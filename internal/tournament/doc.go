// Package tournament is the rules of tournaments: their settings, formats, schedules,
// standings and exports. It starts no goroutine and knows no store. Package director
// plays them.
//
// A schedule follows from the settings and the results so far, so the same games
// always give the same schedule and the same report.
package tournament
