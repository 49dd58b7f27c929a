package study

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.org/rules/interp/search"
)

// Merge adds up all the shards of one study. Its error names each that is foreign, repeated, unfinished
// or missing.
func Merge(shards []Shard) (*Study, error) {
	model := commonest(shards)
	var faults []error
	found := map[int]Shard{}
	for _, shard := range shards {
		first, repeated := found[shard.Shard]
		if differences := shard.differences(model); differences != "" {
			faults = append(faults, fmt.Errorf("%s is foreign: unlike %s, it has %s", shard.File, model.File, differences))
		} else if repeated {
			faults = append(faults, fmt.Errorf("shard %d/%d is repeated: it is in %s and in %s", shard.Shard, shard.Shards, first.File, shard.File))
		} else if found[shard.Shard] = shard; !shard.finished() {
			faults = append(faults, fmt.Errorf("%s is unfinished: shard %d/%d was interrupted", shard.File, shard.Shard, shard.Shards))
		}
	}
	if err := errors.Join(append(faults, missing(found, model.Shards))...); err != nil {
		return nil, err
	}
	whole := &Study{Plan: model.Plan, Shard: 1, Shards: 1, Tallies: found[1].Tallies, Skill: found[1].Skill}
	for n := 2; n <= model.Shards; n++ {
		sums, more := slices.Concat(whole.Tallies, whole.Skill), slices.Concat(found[n].Tallies, found[n].Skill)
		if !slices.EqualFunc(sums, more, func(a, b *search.Tally) bool { return a == b || a != nil && b != nil && a.Fits(b) }) {
			return nil, fmt.Errorf("%s is foreign: unlike %s, it counts another game's rules", found[n].File, found[1].File)
		}
		for i, tally := range more {
			if tally != nil {
				sums[i].Add(tally)
			}
		}
	}
	return whole, nil
}

// traits returns what must be the same in all shards, each as JSON.
func (s Shard) traits() (traits map[string]json.RawMessage) {
	data, _ := json.Marshal(struct { // it holds nothing that JSON cannot
		Plan
		Ladder  []string `json:"ladder"` // even if there is none
		Judged  int      `json:"judged"`
		Weights []string `json:"weights"`
		Shards  int      `json:"shards"`
		Version int      `json:"version"`
	}{s.Plan, s.Plan.Ladder, s.Plan.Judged, s.Plan.Weights, s.Shards, s.version})
	_ = json.Unmarshal(data, &traits)
	return traits
}

// commonest returns the first shard of the study that has most.
func commonest(shards []Shard) Shard {
	counts, keys := map[string]int{}, make([]string, len(shards))
	for i, shard := range shards {
		keys[i] = fmt.Sprintf("%s", shard.traits())
		counts[keys[i]]++
	}
	best := 0
	for i, key := range keys {
		if counts[key] > counts[keys[best]] {
			best = i
		}
	}
	return shards[best]
}

func (s Shard) differences(model Shard) string {
	var all []string
	own, wanted := s.traits(), model.traits()
	for _, name := range slices.Sorted(maps.Keys(own)) {
		if !slices.Equal(own[name], wanted[name]) {
			all = append(all, fmt.Sprintf("%s %s (not %s)", name, own[name], wanted[name]))
		}
	}
	return strings.Join(all, ", ")
}

func (s *Study) finished() bool {
	size := int64(s.series().Size())
	tallies, skill := s.Plan.size()
	return len(s.Tallies) == tallies && len(s.Skill) == skill &&
		!slices.ContainsFunc(slices.Concat(s.Tallies, s.Skill), func(t *search.Tally) bool { return t != nil && t.Games != size })
}

// missing writes the absent shards as ranges, the way a job array takes them.
func missing(found map[int]Shard, shards int) error {
	var ranges []string
	for n := 1; n <= shards; n++ {
		from := n
		for n <= shards && found[n].Study == nil {
			n++
		}
		if n == from+1 {
			ranges = append(ranges, fmt.Sprint(from))
		} else if n > from {
			ranges = append(ranges, fmt.Sprintf("%d-%d", from, n-1))
		}
	}
	switch shards - len(found) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("shard %s/%d is missing", ranges[0], shards)
	}
	return fmt.Errorf("shards %s of %d are missing", strings.Join(ranges, ","), shards)
}
