//go:build !amd64

package network

var (
	changeWhole = changeWholeSlowly
	weighWhole  = weighWholeSlowly
	activate    = activateSlowly
	weigh       = weighSlowly
	blame       = blameSlowly
	addToRows   = addToRowsSlowly
)
