package dsl

// The characters of a record's file, decoded as they come.

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

const endOfFile = -1

type place struct{ line, col int }

// A scanner shows one character at a time. Every line ends in a line feed, and every odd space is a plain one.
type scanner struct {
	file string
	in   *bufio.Reader
	wide binary.ByteOrder // of UTF-16; nil for anything else
	err  error

	char rune
	at   place

	// paired is set for the East Asian encodings, in which the second byte of a character may look like a bracket.
	paired bool
}

func newScanner(file string, in io.Reader) *scanner {
	s := &scanner{file: file, in: bufio.NewReaderSize(in, 64<<10), at: place{1, 0}}
	switch start, _ := s.in.Peek(4); { // advance meets any error again
	case bytes.HasPrefix(start, []byte("\xff\xfe")):
		s.wide = binary.LittleEndian
	case bytes.HasPrefix(start, []byte("\xfe\xff")):
		s.wide = binary.BigEndian
	}
	s.advance()
	return s
}

func (s *scanner) advance() {
	if s.char == endOfFile {
		return
	}
	if s.at.col++; s.char == '\n' {
		s.at = place{s.at.line + 1, 1}
	}
	for s.char = s.decode(); s.char >= utf8.RuneSelf; s.char = s.decode() {
		if s.char = plainSpace(s.char); s.char >= 0 {
			return
		}
	}
	switch s.char {
	case '\r':
		if !s.skipIf("\r\n") { // see lineEnds
			s.skipIf("\n")
		}
		s.char = '\n'
	case '\x1a': // the end of a file in DOS
		s.char = ' '
	case 0:
		s.char, s.err = endOfFile, &Error{
			File: s.file, Line: s.at.line, Hint: saveAsUTF8 + ", or unpack it",
			Message: "the file holds NUL bytes: it is not text, or its encoding is UTF-32, or UTF-16 without a byte order mark",
		}
	}
}

// windows1252 has what that code page adds to Latin-1, from 0x80 on.
var windows1252 = []rune("€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ")

func (s *scanner) decode() rune {
	if s.wide != nil {
		unit := s.unit()
		if utf16.IsSurrogate(unit) {
			return utf16.DecodeRune(unit, s.unit())
		}
		return unit
	}
	first, err := s.in.ReadByte()
	switch {
	case err != nil:
		s.err = err
		return endOfFile
	case first < utf8.RuneSelf:
		return rune(first)
	case s.paired:
		_, _ = s.in.Discard(1) // the next read meets any error again
		return utf8.RuneError
	}
	_ = s.in.UnreadByte() // it has just been read
	if char, size, _ := s.in.ReadRune(); size > 1 {
		return char
	} else if i := int(first) - utf8.RuneSelf; i < len(windows1252) {
		return windows1252[i]
	}
	return rune(first)
}

func (s *scanner) unit() rune {
	pair, err := s.in.Peek(2)
	if err != nil {
		s.err = err
		return endOfFile
	}
	defer s.in.Discard(2) //nolint:errcheck // they are in the buffer
	return rune(s.wide.Uint16(pair))
}

// encoded returns ASCII text as the file would have it.
func (s *scanner) encoded(text string) []byte {
	if s.wide == nil {
		return []byte(text)
	}
	data := make([]byte, 2*len(text))
	for i := range len(text) {
		s.wide.PutUint16(data[2*i:], uint16(text[i]))
	}
	return data
}

// before reports whether the present character is followed by some ASCII text.
func (s *scanner) before(text string) bool {
	wanted := s.encoded(text)
	next, _ := s.in.Peek(len(wanted)) // fewer bytes do not match
	return bytes.Equal(next, wanted)
}

func (s *scanner) skipIf(text string) bool {
	follows := s.before(text)
	if follows {
		_, _ = s.in.Discard(len(s.encoded(text))) // they are in the buffer
	}
	return follows
}

func (s *scanner) onSpace() bool { return s.char == ' ' || s.char >= '\t' && s.char <= '\r' }

func (s *scanner) skipSpaces() {
	for s.onSpace() {
		s.advance()
	}
}

// skipTo stops on a character, or at the end.
func (s *scanner) skipTo(char rune) {
	for s.char != char && s.char != endOfFile {
		s.advance()
	}
}

// take passes over the characters that fit. It returns them, but no more than one beyond a number of bytes.
func (s *scanner) take(most int, fits func(rune) bool) string {
	text := make([]byte, 0, 32)
	for ; s.char != endOfFile && fits(s.char); s.advance() {
		if len(text) <= most {
			text = utf8.AppendRune(text, s.char)
		}
	}
	return string(text)
}
