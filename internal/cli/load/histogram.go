package load

import (
	"math"
	"math/bits"
	"time"
)

// precision is how many bits of a duration are kept after its first, which
// makes a quantile at most 1/128 too high.
const precision = 7

// histogram counts any number of durations in a fixed space.
type histogram struct {
	buckets [(64 - precision) << precision]int
	count   int
	max     time.Duration
}

func (h *histogram) add(d time.Duration) {
	d = max(d, 0)
	dropped := max(0, bits.Len64(uint64(d))-precision-1)
	h.buckets[dropped<<precision+int(d>>dropped)]++
	h.count++
	h.max = max(h.max, d)
}

// quantile returns what a share of the durations do not exceed.
func (h *histogram) quantile(share float64) time.Duration {
	left := int(math.Ceil(share * float64(h.count)))
	for bucket, count := range &h.buckets {
		if left -= count; left <= 0 {
			dropped := max(0, bucket>>precision-1)
			return min(h.max, time.Duration(bucket-dropped<<precision+1)<<dropped-1)
		}
	}
	return h.max
}
