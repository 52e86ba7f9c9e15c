package report

import (
	"fmt"
	"math"
)

// Training is how a model learned.
type Training struct {
	Steps, Parameters int
	Seconds           float64
	Device            string
	Curve             []Point
}

// Point is the loss on the training and on the validation samples, after a step.
type Point struct {
	Step             int
	Loss, Validation float64
}

type trainingPage struct {
	Training
	Best           *Point
	Left, Right    int
	XTicks, YTicks []tick
	Series         []series
}

type tick struct {
	At    float64
	Label string
}

type series struct {
	Name string
	Dots []dot
}

type dot struct {
	X, Y  float64
	Label string
}

// The plot's edges, in the units of the page's viewBox.
const plotLeft, plotRight, plotTop, plotBottom = 70, 760, 20, 360

// HTML is a page with the curves, in one file.
func (t Training) HTML() ([]byte, error) {
	p := trainingPage{Training: t, Left: plotLeft, Right: plotRight, Series: []series{{Name: "training"}, {Name: "validation"}}}
	var last, highest float64
	for i, point := range t.Curve {
		last = max(last, float64(point.Step))
		for _, loss := range point.losses() {
			if measured(loss) {
				highest = max(highest, loss)
			}
		}
		if measured(point.Validation) && (p.Best == nil || point.Validation < p.Best.Validation) {
			p.Best = &t.Curve[i]
		}
	}
	x, y := newAxis(max(last, 5), plotLeft, plotRight), newAxis(max(highest, 0.01), plotBottom, plotTop)
	p.XTicks, p.YTicks = x.ticks(), y.ticks()
	for _, point := range t.Curve {
		for i, loss := range point.losses() {
			if measured(loss) {
				label := fmt.Sprintf("%.3f at step %d", loss, point.Step)
				p.Series[i].Dots = append(p.Series[i].Dots, dot{x.at(float64(point.Step)), y.at(loss), label})
			}
		}
	}
	return render("training.html", p)
}

func (p Point) losses() []float64 { return []float64{p.Loss, p.Validation} }

// measured is false for a loss that is missing, or from a run that diverged.
func measured(loss float64) bool { return loss > 0 && !math.IsInf(loss, 1) }

// axis runs from 0 in round steps.
type axis struct {
	step, steps float64
	from, to    float64
}

func newAxis(highest, from, to float64) axis {
	step := math.Pow(10, math.Floor(math.Log10(highest/5)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if highest/(step*factor) <= 7 {
			step *= factor
			break
		}
	}
	return axis{step, math.Ceil(highest / step), from, to}
}

func (a axis) at(value float64) float64 {
	return math.Round(10*(a.from+(a.to-a.from)*value/(a.step*a.steps))) / 10
}

func (a axis) ticks() (ticks []tick) {
	for i := 0.0; i <= a.steps; i++ {
		ticks = append(ticks, tick{a.at(i * a.step), fmt.Sprintf("%.7g", i*a.step)})
	}
	return ticks
}
