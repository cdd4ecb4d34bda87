// Package viewertest measures what the viewers of a tournament cost its players and
// those of other games, on the real program.
package viewertest
