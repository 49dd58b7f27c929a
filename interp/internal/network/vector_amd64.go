package network

import "golang.org/x/sys/cpu"

var (
	changeWhole = fastest(changeWholeAVX, changeWholeSlowly)
	weighWhole  = fastest(weighWholeAVX, weighWholeSlowly)
	activate    = fastest(activateAVX, activateSlowly)
	weigh       = fastest(weighAVX, weighSlowly)
	blame       = fastest(blameAVX, blameSlowly)
	addToRows   = fastest(addToRowsAVX, addToRowsSlowly)
)

func fastest[F any](withAVX, without F) F {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		return withAVX
	}
	return without
}

// These check no bounds: every input must have its row.

func changeWholeAVX(sums *[width]int16, rows []int16, added, removed []uint16)
func weighWholeAVX(sums, head *[width]int16) int32
func activateAVX(units *[width]float32, rows []float32, inputs []uint16)
func weighAVX(units, head *[width]float32) float32
func blameAVX(units, head, ofHead, ofSums *[width]float32, err float32)
func addToRowsAVX(gradient *[width]float32, rows []float32, inputs []uint16)
