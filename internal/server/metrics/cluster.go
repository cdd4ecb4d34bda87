package metrics

import "github.com/prometheus/client_golang/prometheus"

// Cluster is the metrics that only a node has.
type Cluster struct {
	nodes                         prometheus.Gauge
	takeovers, relayed, linksLost prometheus.Counter
}

// Cluster registers them. It must be called at most once.
func (m *Metrics) Cluster() *Cluster {
	counter := func(name, help string) prometheus.Counter {
		return m.factory.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	return &Cluster{
		nodes:     m.factory.NewGauge(prometheus.GaugeOpts{Name: "cluster_nodes", Help: "Nodes with a lease, or 0 while this one has none."}),
		takeovers: counter("cluster_takeovers_total", "Games taken over from a node that had gone."),
		relayed:   counter("cluster_relayed_total", "Commands passed on to the node that owns their game."),
		linksLost: counter("cluster_links_lost_total", "Streams with another node that ended in a gap or a silence."),
	}
}

// Nodes records how many nodes have a lease.
func (c *Cluster) Nodes(count int) { c.nodes.Set(float64(count)) }

// TookOver records games that have come from another node.
func (c *Cluster) TookOver(games int) { c.takeovers.Add(float64(games)) }

// Relayed records a command for another node's game.
func (c *Cluster) Relayed() { c.relayed.Inc() }

// LinkLost records a broken stream with another node.
func (c *Cluster) LinkLost() { c.linksLost.Inc() }
