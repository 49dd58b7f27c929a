package network

// Learning: Adam with decoupled weight decay (AdamW) on the cross-entropy between what the network says
// of a position and what it should.

import "math"

const (
	momentum      = 0.9
	memory        = 0.995 // of the squares of the gradients
	weightDecay   = 0.2
	largestHidden = 4
	largestScalar = 100
)

// parameters are some weights, with what Adam keeps for them.
type parameters struct{ weights, gradients, means, squares []float32 }

func newParameters(weights []float32) parameters {
	n := len(weights)
	return parameters{weights, make([]float32, n), make([]float32, n), make([]float32, n)}
}

func (p *parameters) step(rate, decay, largest float32) {
	weights, means, squares := p.weights[:len(p.gradients)], p.means[:len(p.gradients)], p.squares[:len(p.gradients)]
	for i, g := range p.gradients {
		if g == 0 { // an input that is rare keeps what it has learnt
			continue
		}
		means[i] = momentum*means[i] + (1-momentum)*g
		squares[i] = memory*squares[i] + (1-memory)*g*g
		w := weights[i] - rate*(means[i]/(float32(math.Sqrt(float64(squares[i])))+1e-5)+decay*weights[i])
		if w*w > largest*largest {
			w = min(max(w, -largest), largest)
		}
		weights[i] = w
	}
	clear(p.gradients)
}

// Trainer changes a network, for one goroutine.
type Trainer struct {
	*Network
	// A hidden weight is the sum of the input's own and of one that its whole feature shares, which is learnt sooner.
	own, shared                   parameters
	ofHeads, ofBiases, ofMobility parameters
	worths                        parameters // by feature and output: what this step adds to the linear weights

	rows, ofRows  []float32 // the hidden weights for all views, and their gradients
	active, ofSum [width]float32
	steps         int
}

// NewTrainer returns a trainer, which then owns the network.
func NewTrainer(n *Network) *Trainer {
	units := n.units()
	t := &Trainer{
		Network: n, own: newParameters(make([]float32, len(n.hidden))), shared: newParameters(make([]float32, len(n.features)*units)),
		ofHeads: newParameters(n.heads), ofBiases: newParameters(n.biases), ofMobility: newParameters(n.mobility),
		worths: newParameters(make([]float32, len(n.features)*n.outputs)),
		rows:   make([]float32, n.inputs*width), ofRows: make([]float32, n.inputs*width),
	}
	for input := 1; input < n.inputs; input++ {
		f := int(n.featureOf[input])
		addTo(t.shared.weights[f*units:][:units], n.hidden[input*units:], 1/float32(n.features[f].size(n.game)))
	}
	copy(t.own.weights, n.hidden)
	t.addShared(t.own.weights, -1)
	n.spread(t.rows)
	return t
}

func addTo(sums, terms []float32, times float32) {
	for i, term := range terms[:len(sums)] {
		sums[i] += times * term
	}
}

func (t *Trainer) addShared(hidden []float32, times float32) {
	units := t.units()
	for input := 1; input < t.inputs; input++ {
		addTo(hidden[input*units:][:units], t.shared.weights[int(t.featureOf[input])*units:], times)
	}
}

// Learn adds the gradient for one position to those of the batch.
func (t *Trainer) Learn(x *Examples, at int) {
	p := x.positions[at]
	inputs := x.inputs[p.first:p.end]
	activate(&t.active, t.rows, inputs)
	clear(t.ofSum[:])
	for output, target := range x.targets[at*t.outputs:][:t.outputs] {
		scalar := int(p.head)*t.outputs + output
		head := (*[width]float32)(t.heads[scalar*width:])
		odds := weigh(&t.active, head) + t.biases[scalar] + t.mobility[scalar]*p.mobility
		for _, input := range inputs[1:] {
			odds += t.linear[int(input)*t.outputs+output]
		}
		err := float32(1/(1+math.Exp(-float64(odds)))) - target
		blame(&t.active, head, (*[width]float32)(t.ofHeads.gradients[scalar*width:]), &t.ofSum, err)
		t.ofBiases.gradients[scalar] += err
		t.ofMobility.gradients[scalar] += err * p.mobility
		for _, input := range inputs[1:] {
			t.worths.gradients[int(t.featureOf[input])*t.outputs+output] += err
		}
	}
	addToRows(&t.ofSum, t.ofRows, inputs)
}

// Step ends a batch, and moves the weights by about the rate.
func (t *Trainer) Step(rate float32) {
	units := t.units()
	for input := range t.inputs {
		for at, v := range t.views {
			addTo(t.own.gradients[int(v.inputs[input])*units:][:units], t.ofRows[input*width+at*units:], 1)
		}
	}
	clear(t.ofRows)
	for input := 1; input < t.inputs; input++ {
		addTo(t.shared.gradients[int(t.featureOf[input])*units:][:units], t.own.gradients[input*units:], 1)
	}
	t.steps++
	rate *= float32(1 - math.Pow(memory, float64(t.steps))) // until the squares are known
	t.own.step(rate, weightDecay, largestHidden/2)
	t.shared.step(rate/2, 0, largestHidden/2)
	t.ofHeads.step(rate, weightDecay, largestHead)
	for _, scalars := range []*parameters{&t.ofBiases, &t.ofMobility, &t.worths} {
		scalars.step(2*rate, 0, largestScalar)
	}
	for input := 1; input < t.inputs; input++ {
		addTo(t.linear[input*t.outputs:][:t.outputs], t.worths.weights[int(t.featureOf[input])*t.outputs:], 1)
	}
	clear(t.worths.weights)
	copy(t.hidden, t.own.weights)
	t.addShared(t.hidden, 1)
	t.spread(t.rows)
}
