package page

import (
	"context"
	"fmt"
	"time"

	"example.org/rules/cmd/internal/session"
	"example.org/rules/interp/search"
)

// reviewTime is far more than a review needs, even the first of a game.
const reviewTime = 25 * time.Second

type review struct {
	search.Review
	By     string `json:"by"`
	Remark string `json:"remark,omitempty"`
}

func (s *Service) review(ctx context.Context, r *replay, weights *search.Weights) (review, error) {
	key := fmt.Sprintf("%p", r.Game())
	reviewer, ok := s.reviewers.take(key)
	if !ok {
		reviewer = search.NewReviewer(search.Options{Threads: 1, Weights: weights})
	}
	defer s.reviewers.put(key, reviewer, 1)
	ctx, cancel := context.WithTimeout(ctx, reviewTime)
	defer cancel()
	found, err := reviewer.Review(ctx, r.State())
	return review{found, reviewer.String(), session.Remark(found, r.State(), r.Game().Notation())}, err
}
