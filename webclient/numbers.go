package webclient

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

var english = message.NewPrinter(language.English)

// grouped writes a whole number with commas between its thousands.
func grouped(n int) string {
	return strings.Replace(english.Sprint(n), "-", "−", 1)
}

// rounded writes a number with three significant digits, or all its whole ones,
// and NaN as a dash.
func rounded(n float64) string {
	switch {
	case math.IsNaN(n):
		return "–"
	case n == 0 || math.Abs(n) >= 100:
		return whole(n)
	}
	short, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', 3, 64), 64)
	return strings.Replace(strconv.FormatFloat(short, 'f', -1, 64), "-", "−", 1)
}

// whole rounds a rating.
func whole(n float64) string {
	return grouped(int(math.Round(n)))
}

// signed writes a rating as a whole number with its sign.
func signed(n float64) string {
	if n >= .5 {
		return "+" + whole(n)
	}
	return whole(n)
}

// halves writes points, of which a draw gives ½.
func halves(points float64) string {
	switch whole, half := math.Modf(points); {
	case half == 0:
		return grouped(int(whole))
	case whole == 0:
		return "½"
	default:
		return grouped(int(whole)) + "½"
	}
}
