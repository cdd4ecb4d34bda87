// Package viewertest measures what the viewers of a tournament cost the players of
// other games, on the real program.
package viewertest
