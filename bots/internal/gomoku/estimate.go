package gomoku

import "math/rand/v2"

const (
	// Features is how many numbers a pattern gives to the network.
	Features = 4

	// Neurons is the size of the network's one hidden layer.
	Neurons = 24
)

// Neuron is a rectified weighted sum of the features, each totalled over a side's patterns:
// first the mover's, and then the other side's. Its numbers are in [ScoreUnit], as the features are.
type Neuron struct {
	In        [2 * Features]int
	Bias, Out int
}

// meaning is what a pattern adds to its side's totals. Each word is several numbers
// side by side, so that one addition updates them all.
type meaning struct {
	counts   uint64
	worth    uint64 // OnTurn and OffTurn in worthBits each, and then the flags, whose sum means nothing
	features uint64 // of 16 bits each
}

const worthBits = 30

func meaningOf(p Pattern, w Weight) (m meaning) {
	counts, flags := p.traits()
	m.counts = counts
	m.worth = uint64(int64(w.OnTurn)+int64(w.OffTurn)<<worthBits)&(1<<(2*worthBits)-1) | uint64(flags)<<(2*worthBits)
	for i, feature := range w.Features {
		m.features += uint64(feature) << (16 * i)
	}
	return m
}

// replace updates a sum of meanings.
func (m *meaning) replace(old, now *meaning) {
	m.counts += now.counts - old.counts
	m.worth += now.worth - old.worth
	m.features += now.features - old.features
}

func (m *meaning) count(kind counter) int { return int(m.counts >> kind & (1<<counterBits - 1)) }

func (m *meaning) flags() flag { return flag(m.worth >> (2 * worthBits)) }

func (m *meaning) onTurn() int64 { return int64(m.worth<<(64-worthBits)) >> (64 - worthBits) }

// offTurn rounds, since a negative OnTurn has borrowed from it.
func (m *meaning) offTurn() int64 {
	return int64((m.worth+1<<(worthBits-1))<<(64-2*worthBits)) >> (64 - worthBits)
}

// unpackFeatures makes every feature positive for the while, so that none borrows from the next.
func (m *meaning) unpackFeatures() (a, b, c, d int64) {
	const half = 1 << 15
	word := m.features + half*0x0001_0001_0001_0001
	return int64(uint16(word)) - half, int64(uint16(word>>16)) - half, int64(uint16(word>>32)) - half, int64(word>>48) - half
}

// neuronPair is two neurons in the halves of each word, so that one multiplication serves both.
type neuronPair struct {
	in   [2 * Features]int64
	bias int64
	out  [2]int64
}

func pairOf(a, b Neuron) neuronPair {
	pair := neuronPair{bias: (int64(a.Bias) + int64(b.Bias)<<32) * ScoreUnit, out: [2]int64{int64(a.Out), int64(b.Out)}}
	for i := range pair.in {
		pair.in[i] = int64(a.In[i]) + int64(b.In[i])<<32
	}
	return pair
}

// estimate scores a position in which neither side can make five or an open four. It is the
// worth of the mover's patterns, less that of the other side's, plus what the network adds and the noise.
func (b *board) estimate() score {
	mine, theirs := &b.sums[b.turn&1], &b.sums[b.turn.other()&1]
	m0, m1, m2, m3 := mine.unpackFeatures()
	t0, t1, t2, t3 := theirs.unpackFeatures()
	var sum int64
	for i := range b.model.neurons {
		n := &b.model.neurons[i]
		both := n.bias + n.in[0]*m0 + n.in[1]*m1 + n.in[2]*m2 + n.in[3]*m3 + n.in[4]*t0 + n.in[5]*t1 + n.in[6]*t2 + n.in[7]*t3
		sum += max(int64(int32(both)), 0)*n.out[0] + max(both>>32, 0)*n.out[1]
	}
	sum = sum/(ScoreUnit*ScoreUnit) + mine.onTurn() - theirs.offTurn() + b.noise.at(b.hash)
	return score(min(max(sum, -int64(maxEstimate)), int64(maxEstimate)))
}

// noise is a small error in each estimate. Exact ties are rare, so without it every seed
// would play the same game. The zero value is none.
type noise struct {
	salt uint64
	bits uint8
}

// newNoise returns more noise for a short search, in which fewer moves come close to the best.
func newNoise(seed uint64, nodes int) noise {
	n := noise{salt: rand.NewPCG(seed, 0).Uint64() | 1, bits: 7}
	if nodes < 10_000 {
		n.bits++
	}
	return n
}

func (n noise) at(hash uint64) int64 { return int64(hash*n.salt) >> ((64 - n.bits) & 63) }
