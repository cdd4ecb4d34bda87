package metrics

import (
	"math"
	"slices"

	dto "github.com/prometheus/client_model/go"
)

// Histogram is durations in seconds, sorted into buckets. The zero Histogram is empty.
type Histogram struct {
	Count, sum float64
	buckets    []bucket
}

// bucket counts all the durations that are no longer than its bound.
type bucket struct {
	bound, count float64
}

func histogramOf(series *dto.Metric) Histogram {
	read := series.GetHistogram()
	h := Histogram{float64(read.GetSampleCount()), read.GetSampleSum(), make([]bucket, len(read.GetBucket()))}
	for i, b := range read.GetBucket() {
		h.buckets[i] = bucket{b.GetUpperBound(), float64(b.GetCumulativeCount())}
	}
	return h
}

// Since returns what was added after an earlier sample of the same histogram.
func (h Histogram) Since(earlier Histogram) Histogram {
	h = Histogram{h.Count - earlier.Count, h.sum - earlier.sum, slices.Clone(h.buckets)}
	for i, b := range earlier.buckets {
		h.buckets[i].count -= b.count
	}
	return h
}

// Mean returns NaN for an empty histogram.
func (h Histogram) Mean() float64 {
	return h.sum / h.Count
}

// Quantile estimates as Prometheus does: evenly within a bucket, never beyond the
// last, and NaN for an empty histogram. q is above 0 and at most 1.
func (h Histogram) Quantile(q float64) float64 {
	if h.Count == 0 {
		return math.NaN()
	}
	rank, below := q*h.Count, bucket{}
	for _, b := range h.buckets {
		if b.count >= rank {
			return below.bound + (b.bound-below.bound)*(rank-below.count)/(b.count-below.count)
		}
		below = b
	}
	return below.bound
}
