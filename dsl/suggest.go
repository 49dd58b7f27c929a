package dsl

import "strings"

// Suggest returns the candidate that word is most likely a misspelling of, or
// "" if none is close. Of equally close candidates it returns the first.
//
// Closeness is the number of letters to insert, delete, replace or swap, with
// letter case, Cyrillic look-alikes and "-" for "_" counting only between candidates that are as close.
func Suggest(word string, candidates []string) string {
	typed := []rune(foldName(word))
	best, least := "", min((len(typed)+2)/3, 3)
	asWritten := func(candidate string) int { return distance([]rune(word), []rune(candidate)) }
	for _, candidate := range candidates {
		known := []rune(foldName(candidate))
		if candidate == word || max(len(known)-len(typed), len(typed)-len(known)) > least {
			continue
		}
		d := distance(typed, known)
		if d < max(len(typed), len(known)) && (d < least || d == least && (best == "" || asWritten(candidate) < asWritten(best))) {
			best, least = candidate, d
		}
	}
	return best
}

func foldName(name string) string {
	return strings.ReplaceAll(strings.Map(latin, strings.ToLower(name)), "-", "_")
}

// latin returns the Latin letter that a lower-case Cyrillic one looks like.
func latin(r rune) rune {
	switch r {
	case 'а':
		return 'a'
	case 'с':
		return 'c'
	case 'е':
		return 'e'
	case 'х':
		return 'x'
	}
	return r
}

// distance is the edit distance in which swapping two neighbours is one edit.
func distance(a, b []rune) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, last, row = last, row, older
		row[0] = i + 1
		for j := range b {
			replace := last[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
