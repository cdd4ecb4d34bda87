// Package deploy has only tests, of the files that run one server or several.
// docs/operating.md and docs/dashboards.md explain them.
package deploy
