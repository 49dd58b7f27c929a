package dsl

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// A RecordFormat is a kind of file in which other programs keep games or positions.
type RecordFormat string

// The formats, named by their extensions.
const (
	PGN RecordFormat = "pgn" // Portable Game Notation
	PDN RecordFormat = "pdn" // Portable Draughts Notation
	SGF RecordFormat = "sgf" // Smart Game Format
	EPD RecordFormat = "epd" // Extended Position Description
)

// RecordFormatOf returns the format that a file's name stands for, or "".
func RecordFormatOf(file string) RecordFormat {
	format := RecordFormat(strings.TrimPrefix(strings.ToLower(filepath.Ext(file)), "."))
	if !slices.Contains([]RecordFormat{PGN, PDN, SGF, EPD}, format) {
		return ""
	}
	return format
}

// String returns the format's name in capitals.
func (f RecordFormat) String() string { return strings.ToUpper(string(f)) }

// The limits on one game of a file. A file may have any number of games, and a comment any length.
const (
	maxRecordMoves   = 100_000
	maxRecordNesting = 100_000 // some programs put every move in brackets of its own
	maxRecordTags    = 1 << 20 // bytes, in all
	maxRecordWord    = 1 << 10
)

// A Record is one game of a file, without its comments and side lines; or one line of an EPD.
type Record struct {
	Format RecordFormat
	Number int // in the file, from 1
	Line   int // where it begins

	// Tags are also the properties that an SGF has before its first move, and the operations of an EPD. There the position
	// is the tag FEN. A result that only closes the moves becomes the tag Result.
	Tags  []Tag
	Moves []RecordedMove

	// SecondFirst makes the numbers of a PGN or PDN begin with "1...", when it is written.
	SecondFirst bool
}

// A Tag has one value in PGN and PDN, and elsewhere any number.
type Tag struct {
	Name   string
	Values []string
}

// A RecordedMove is a move as it is written, without its number and annotations.
type RecordedMove struct {
	Text      string
	Colour    string // "B" or "W" in an SGF
	Line, Col int
}

// Tag returns the first value of a tag, or "".
func (r *Record) Tag(name string) string {
	if i := r.find(name); i >= 0 && len(r.Tags[i].Values) > 0 {
		return r.Tags[i].Values[0]
	}
	return ""
}

func (r *Record) find(name string) int {
	return slices.IndexFunc(r.Tags, func(t Tag) bool { return strings.EqualFold(t.Name, name) })
}

// SetTag replaces a tag or adds it, and with no values removes it.
func (r *Record) SetTag(name string, values ...string) {
	switch i := r.find(name); {
	case i >= 0 && len(values) == 0:
		r.Tags = slices.Delete(r.Tags, i, i+1)
	case i >= 0:
		r.Tags[i].Values = values
	case len(values) > 0:
		r.Tags = append(r.Tags, Tag{name, values})
	}
}

// Title names the record for a message, with its players or its id.
func (r *Record) Title() string {
	title := fmt.Sprint("game ", r.Number)
	if r.Format == EPD {
		return strings.TrimSuffix(fmt.Sprint("position ", r.Number, ", ", r.Tag("id")), ", ")
	}
	var names []string
	for _, tag := range r.Tags {
		if slices.Contains([]string{"White", "Black", "PB", "PW"}, tag.Name) && strings.Trim(r.Tag(tag.Name), "? ") != "" {
			names = append(names, r.Tag(tag.Name))
		}
	}
	return strings.TrimSuffix(title+", "+strings.Join(names, " - "), ", ")
}

// Text returns the record as its format has it, in UTF-8. Records can be put one after the other. EPD is only read.
func (r *Record) Text() string {
	if r.Format == SGF {
		return r.sgf()
	}
	return r.pgn()
}

// A RecordReader reads a file one record at a time, so that the size of the file does not matter. It takes UTF-8,
// UTF-16 with a byte order mark, and Latin-1, even mixed with UTF-8.
type RecordReader struct {
	*scanner
	format RecordFormat
	count  int

	record   *Record // that is being read
	fault    *Error  // its first
	tagBytes int
	nextTag  *Tag // which has shown that another game has begun
	nextLine int
}

// NewRecordReader returns a reader for the file called name.
func NewRecordReader(name string, format RecordFormat, in io.Reader) *RecordReader {
	return &RecordReader{scanner: newScanner(name, in), format: format}
}

// Next returns the next record, or [io.EOF]. A malformed one comes as far as it was read, with an [*Error], and the
// records after it can still be had. With any other failure there is no record, and reading is over.
func (r *RecordReader) Next() (*Record, error) {
	r.record, r.fault, r.tagBytes = &Record{Format: r.format, Number: r.count + 1}, nil, 0
	switch r.format {
	case SGF:
		r.readSGF()
	case EPD:
		r.readEPD()
	case PGN, PDN:
		r.readPGN()
	default:
		return nil, fmt.Errorf("there is no format called %q", string(r.format))
	}
	if failure := r.err; !errors.Is(failure, io.EOF) && failure != nil {
		r.err = io.EOF
		return nil, failure
	}
	if r.record.Line == 0 && r.fault == nil {
		return nil, io.EOF
	}
	if r.count++; r.fault != nil {
		return r.record, r.fault
	}
	return r.record, nil
}

// begin notes where the record starts.
func (r *RecordReader) begin(at place) {
	if r.record.Line == 0 {
		r.record.Line = at.line
	}
}

func (r *RecordReader) failf(at place, hint, format string, args ...any) {
	if r.begin(at); r.fault == nil {
		r.fault = &Error{File: r.file, Line: at.line, Col: at.col, EndLine: at.line, EndCol: at.col + 1, Message: fmt.Sprintf(format, args...), Hint: hint}
	}
}

func (r *RecordReader) addMove(at place, text, colour string) {
	if r.begin(at); len(r.record.Moves) == maxRecordMoves {
		r.failf(at, "", "the game has more than the limit of %d moves", maxRecordMoves)
		return
	}
	r.record.Moves = append(r.record.Moves, RecordedMove{text, colour, at.line, at.col})
}

// hasRoom counts some bytes toward the limit on tags.
func (r *RecordReader) hasRoom(at place, size int) bool {
	const overhead = 32
	if r.tagBytes += size + overhead; r.tagBytes > maxRecordTags {
		r.failf(at, "", "the tags of this game are larger than the limit of %d MB", maxRecordTags>>20)
	}
	return r.tagBytes <= maxRecordTags
}

func (r *RecordReader) nest(at place, depth int) int {
	if depth >= maxRecordNesting {
		r.failf(at, "", "side lines are nested deeper than the limit of %d", maxRecordNesting)
	}
	return depth + 1
}
