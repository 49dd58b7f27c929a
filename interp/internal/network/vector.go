package network

// The loops over the hidden layer, for any processor. vector_amd64.s has the same.

// changeWholeSlowly adds some rows to the sums, and takes others away.
func changeWholeSlowly(sums *[width]int16, rows []int16, added, removed []uint16) {
	for _, input := range added {
		for i, weight := range (*[width]int16)(rows[int(input)*width:]) {
			sums[i] += weight
		}
	}
	for _, input := range removed {
		for i, weight := range (*[width]int16)(rows[int(input)*width:]) {
			sums[i] -= weight
		}
	}
}

// weighWholeSlowly weighs the squares of the clipped sums.
func weighWholeSlowly(sums, head *[width]int16) (total int32) {
	for i, sum := range sums {
		unit := min(max(int32(sum), 0), hiddenOne)
		total += unit * unit * int32(head[i])
	}
	return total
}

// activateSlowly sets the units to the sums of some rows, clipped.
func activateSlowly(units *[width]float32, rows []float32, inputs []uint16) {
	clear(units[:])
	for _, input := range inputs {
		for i, weight := range (*[width]float32)(rows[int(input)*width:]) {
			units[i] += weight
		}
	}
	for i, sum := range units {
		units[i] = min(max(sum, 0), 1)
	}
}

// weighSlowly weighs the squares of the units.
func weighSlowly(units, head *[width]float32) (total float32) {
	for i, unit := range units {
		total += unit * unit * head[i]
	}
	return total
}

// blameSlowly adds an output's error to the gradients of its head and of the units' sums.
func blameSlowly(units, head, ofHead, ofSums *[width]float32, err float32) {
	for i, unit := range units {
		if ofHead[i] += err * unit * unit; unit < 1 {
			ofSums[i] += 2 * err * unit * head[i]
		}
	}
}

// addToRowsSlowly adds a gradient to the rows of the inputs.
func addToRowsSlowly(gradient *[width]float32, rows []float32, inputs []uint16) {
	for _, input := range inputs {
		row := (*[width]float32)(rows[int(input)*width:])
		for i, g := range gradient {
			row[i] += g
		}
	}
}
