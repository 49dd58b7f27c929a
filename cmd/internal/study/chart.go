package study

import (
	"fmt"
	"math"

	"example.org/rules/interp/search"
)

// The plot area of a chart, in the units of its drawing.
const plotWidth, plotHeight = 300.0, 150.0

// chart has bars over the number of turns.
type chart struct {
	Title, Across string
	Bars          []bar
	XTicks        []tick
	YTicks        []tick
}

type bar struct {
	X, Y, Width, Height float64
	Tip                 string
}

type tick struct {
	At    float64
	Label string
}

// niceStep returns 1, 2 or 5 times a power of ten, at least 1, that covers span in at most so many steps.
func niceStep(span float64, steps int) float64 {
	for power := 1.0; ; power *= 10 {
		for _, factor := range []float64{1, 2, 5} {
			if !(power*factor*float64(steps) < span) {
				return power * factor
			}
		}
	}
}

// binWidth returns how many turns one bar stands for.
func binWidth(longest int) int { return int(niceStep(float64(longest+1), 50)) }

// newChart draws values, each for bin turns, against a height of at least top.
func newChart(title, across string, values []float64, bin int, top float64, unit string) chart {
	c := chart{Title: title, Across: across}
	for _, value := range values {
		top = max(top, value)
	}
	rise := niceStep(top, 5)
	top = max(math.Ceil(top/rise), 1) * rise
	for y := 0.0; y <= top; y += rise {
		c.YTicks = append(c.YTicks, tick{round(plotHeight * (1 - y/top)), fmt.Sprintf("%.0f%s", y, unit)})
	}
	span, width := float64(len(values)*bin), plotWidth/float64(len(values))
	for x := 0.0; x < span; x += niceStep(span, 6) {
		c.XTicks = append(c.XTicks, tick{round(plotWidth * (x + 0.5) / span), fmt.Sprintf("%.0f", x)})
	}
	for i, value := range values {
		tip := fmt.Sprintf("%d-%d: %.1f%s", i*bin, (i+1)*bin-1, value, unit)
		if bin == 1 {
			tip = fmt.Sprintf("%d: %.1f%s", i, value, unit)
		}
		if height := round(plotHeight * value / top); value > 0 {
			c.Bars = append(c.Bars, bar{round(float64(i) * width), round(plotHeight - height), round(width * 0.85), height, tip})
		}
	}
	return c
}

func lengthShares(t *search.Tally, longest int) []float64 {
	bin := binWidth(longest)
	counts := make([]int64, longest/bin+1)
	for turns, games := range t.Lengths {
		counts[turns/bin] += games
	}
	var shares []float64
	for _, count := range counts {
		shares = append(shares, ratio(100*count, t.Games))
	}
	return shares
}

func branchingChart(stages []search.Stage, longest int, widest float64) chart {
	longest = max(min(longest, search.MostStages), len(stages))
	bin := binWidth(longest)
	sums := make([]search.Stage, longest/bin+1)
	for i, stage := range stages {
		sums[(i+1)/bin].Positions += stage.Positions
		sums[(i+1)/bin].Choices += stage.Choices
	}
	var means []float64
	for _, sum := range sums {
		means = append(means, ratio(sum.Choices, sum.Positions))
	}
	return newChart("Legal turns to choose from", "at turn", means, bin, widest, "")
}
