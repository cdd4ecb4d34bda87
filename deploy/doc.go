// Package deploy has only tests, of the files that run a server with Prometheus
// and Grafana. docs/dashboards.md explains them.
package deploy
