package change

import "math"

// residuals sums what a model leaves unexplained.
type residuals struct {
	n       float64
	squares float64
	lagged  float64 // products of neighbours
	ends    float64 // squares of each stretch's first and last residual
}

func (r residuals) plus(o residuals) residuals {
	return residuals{r.n + o.n, r.squares + o.squares, r.lagged + o.lagged, r.ends + o.ends}
}

// variance is the mean square, taking the builds as independent.
func (r residuals) variance() float64 {
	return r.squares/r.n + square(noiseFloor)
}

// correlation is the lag-one autocorrelation, within [0, 1].
func (r residuals) correlation() float64 {
	if r.lagged <= 0 {
		return 0
	}
	return math.Min(r.lagged/(r.squares-r.ends/2), 1)
}

// innovation is the variance left once each build is predicted from the last.
func (r residuals) innovation() float64 {
	phi := r.correlation()
	sum := r.squares - 2*phi*r.lagged + phi*phi*(r.squares-r.ends)
	return max(sum, 0)/r.n + square(noiseFloor)
}

// deviance scores the residuals as independent or as wandering (AR(1)) noise,
// whichever suits them. Lower is better.
func (r residuals) deviance(freedom float64) float64 {
	return min(freedom*math.Log(r.variance()), freedom*math.Log(r.innovation())+wanderPrice)
}

// fit gives each segment of xs its own level, and all of them one slope and bend.
func fit(xs []float64, cuts []int, slope, bend float64) residuals {
	r := residuals{n: float64(len(xs))}
	previous := 0.0
	for start, end := range segments(cuts, 0, len(xs)) {
		level := mean(xs[start:end])
		for i, x := range xs[start:end] {
			line, parabola := basis(i, end-start)
			e := x - level - slope*line - bend*parabola
			r.squares += e * e
			r.lagged += e * previous
			if start+i == 0 {
				r.ends = e * e
			}
			previous = e
		}
	}
	r.ends += previous * previous
	return r
}

// basis gives build i of n in two polynomials that are orthogonal to each other
// and to a constant, so that level, slope and bend can be fitted one by one.
func basis(i, n int) (line, parabola float64) {
	line = float64(i) - float64(n-1)/2
	return line, line*line - (square(float64(n))-1)*(1.0/12)
}

// commonSlope is the least-squares slope within the segments of xs. Its
// variance is the noise's divided by leverage.
func commonSlope(xs []float64, cuts []int) (slope, leverage float64) {
	for start, end := range segments(cuts, 0, len(xs)) {
		for i, x := range xs[start:end] {
			line, _ := basis(i, end-start)
			slope += line * (x - xs[start])
			leverage += line * line
		}
	}
	if leverage == 0 {
		return 0, 0
	}
	return slope / leverage, leverage
}

// curvature is the least-squares bend of xs, which has at least three values.
func curvature(xs []float64) float64 {
	var sum, leverage float64
	for i, x := range xs {
		_, parabola := basis(i, len(xs))
		sum += parabola * (x - xs[0])
		leverage += parabola * parabola
	}
	return sum / leverage
}
