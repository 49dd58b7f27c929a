package dsl

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
)

// readRecords describes each record as "LINE tags | moves", or by its error.
func readRecords(format RecordFormat, in io.Reader) (all []string) {
	reader := NewRecordReader("f", format, in)
	for {
		record, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			all = append(all, strings.SplitN(err.Error(), "\n", 2)[0])
			continue
		}
		words := []string{fmt.Sprint(record.Line)}
		for _, tag := range record.Tags {
			words = append(words, tag.Name+"="+strings.Join(tag.Values, ","))
		}
		words = append(words, "|")
		for _, move := range record.Moves {
			words = append(words, move.Colour+move.Text)
		}
		all = append(all, strings.Join(words, " "))
	}
}

var recordCases = []struct {
	format RecordFormat
	text   string
	want   []string
}{
	{PGN, "[Event \"a \\\"b\\\" \\\\\"]\n[Result \"1-0\"]\n\n1. e4 e5 2.Nf3!? $14 {a (comment} 2...Nc6 (2... d6 {)} (2... f5 0-1)) ; rest\n%escape\n3. Bb5+ +/- 1-0\n",
		[]string{`1 Event=a "b" \ Result=1-0 | e4 e5 Nf3 Nc6 Bb5+`}},
	{PGN, "[White \"\"Big\" Al [2]\"] [Site \"C:\\\"]\n1 e4 e5 2 exd6 e.p. 0-0 ½-½ 1. d4 *", []string{`1 White="Big" Al [2] Site=C:\ Result=1/2-1/2 | e4 e5 exd6 0-0`, "2 Result=* | d4"}},
	{PGN, "[Event \"a\"]\n[Result \"33-31\"]\n1. F5 D6 33-31\n[Event \"b\"]\n\n[Event \"c\"]\n1. 4 4 2. 5 [%clk 0:01] 1… 3", []string{"1 Event=a Result=33-31 | F5 D6", "4 Event=b |", "6 Event=c | 4 4 5 3"}},
	{PGN, "[White \"M\xfcller \x96 Ren\xc3\xa9\"]\n1. e4$1 *\x1a", []string{"1 White=Müller – René Result=* | e4"}},
	{PGN, "1. e4 {open\n[Event \"b\"]\n1. d4 (1. c4\n[Event \"c\"]\n1. a3 ) *\n[Event b]\n1. h3 *\n[Event \"e\"]\n*", []string{
		"f:1:7: this comment is never closed", "f:3:7: this side line is never closed", "f:5:7: this ) closes nothing", "f:6:1: malformed tag", "8 Event=e Result=* |",
	}},
	{PGN, "{only a comment}\n", nil},
	{PGN, "1. e4 *\n\x00", []string{"1 Result=* | e4", "f:2: the file holds NUL bytes: it is not text, or its encoding is UTF-32, or UTF-16 without a byte order mark"}},
	{PDN, "[FEN \"W:W1:B2\"]\n1. 32-28* 1- 7 -+ 2. 28 x 19(?) ... c3:e5 1-1\n1. 1-6 2-0", []string{"1 FEN=W:W1:B2 Result=1-1 | 32-28 1-7 28x19 c3:e5", "3 Result=2-0 | 1-6"}},
	{SGF, "From: x (y)\n(;GM[1] AddBlack[aa] [bb:cc]C[a \\] ( ]PB[a\\\nb];AB[dd];W[ee]\n(;B[];W[tt]RE[B+R](;B[ff])(;B[gg]AB[hh]))(;B[ii]))\n(\n;SZ[9])",
		[]string{"2 GM=1 AB=aa,bb:cc,dd PB=ab RE=B+R | Wee B Wtt Bff", "5 SZ=9 |"}},
	{SGF, "(;CA[Shift_JIS];B[aa]C[\x95\x5c];W[bb])", []string{"1 CA=Shift_JIS | Baa Wbb"}},
	{SGF, "(;B[aa];AW[bb])(;B[aa]C[a]b])\n(;B[aa]\n(;GM[1];B[cc])(;B[", []string{
		"f:1:9: the position is changed by AW in the middle of the game, which no turn can do", `f:1:27: "b]" is not a property`, "f:2:1: this game is never closed",
		"3 GM=1 | Bcc", "f:3:18: this value is never closed",
	}},
	{EPD, "# note\nk/K w - - bm Nf3 e4; id \"a; b\";hmvc 3;\n\nk/K b KQ e3 0 1 ;D1 20 ;D2 400\nk/K w - - c0 \"open\n", []string{
		"2 FEN=k/K w - - 3 1 bm=Nf3,e4 id=a; b hmvc=3 |", "4 FEN=k/K b KQ e3 0 1 D1=20 D2=400 |", "f:5:1: a quote on this line is never closed",
	}},
}

func TestReadingRecords(t *testing.T) {
	wide := func(text string) string {
		data := []byte{0xff, 0xfe}
		for _, unit := range utf16.Encode([]rune(text)) {
			data = append(data, byte(unit), byte(unit>>8))
		}
		return string(data)
	}
	for _, c := range recordCases {
		windows := strings.ReplaceAll(c.text, "\n", "\r\n")
		saved := []string{c.text, windows, strings.ReplaceAll(c.text, "\n", "\r"), strings.ReplaceAll(c.text, "\n", "\r\r\n"), "\ufeff" + c.text}
		if strings.ToValidUTF8(c.text, "") == c.text {
			saved = append(saved, wide(windows), strings.ReplaceAll(c.text, " e", "\u00a0e"))
		}
		for _, text := range saved {
			if got := readRecords(c.format, iotest.OneByteReader(strings.NewReader(text))); !slices.Equal(got, c.want) {
				t.Errorf("%q\n got %q\nwant %q", text, got, c.want)
			}
		}
	}
}

func TestLimitsOfRecords(t *testing.T) {
	for _, c := range []struct {
		format     RecordFormat
		text, want string
	}{
		{PGN, strings.Repeat("(", maxRecordNesting+1) + strings.Repeat(")", maxRecordNesting+1) + "*", "nested deeper than the limit of 100000"},
		{PGN, strings.Repeat("e4 ", maxRecordMoves+1) + "*", "more than the limit of 100000 moves"},
		{PGN, strings.Repeat("e", maxRecordWord+1) + " *", "longer than the limit of 1 KB"},
		{PGN, strings.Repeat("[A \"b\"]\n", maxRecordTags/8) + "*", "larger than the limit of 1 MB"},
		{PGN, "[A \"" + strings.Repeat("]", 2*maxRecordTags) + "\"]\n*", "larger than the limit of 1 MB"},
		{PGN, "{" + strings.Repeat("a", 2*maxRecordTags) + "} e4 *", "| e4"},
		{SGF, strings.Repeat("(;", maxRecordNesting+1) + strings.Repeat(")", maxRecordNesting+1), "nested deeper"},
		{SGF, "(;AB" + strings.Repeat("[aa]", maxRecordTags/8) + ")", "larger than the limit of 1 MB"},
		{EPD, strings.Repeat("a", maxRecordTags+1), "larger than the limit of 1 MB"},
	} {
		next := map[RecordFormat]string{PGN: "\n1. d4 *", SGF: "(;B[d4])", EPD: "\nd4"}[c.format]
		got := readRecords(c.format, strings.NewReader(c.text+next))
		if len(got) != 2 || !strings.Contains(got[0], c.want) || !strings.Contains(got[1], "d4") {
			t.Errorf("%.20q gives %.200q, want %q and the next game", c.text, got, c.want)
		}
	}
}

// FuzzRecords wants no panic and no endless loop, and what is written again to have the same moves.
func FuzzRecords(f *testing.F) {
	formats := []RecordFormat{PGN, PDN, SGF, EPD}
	for _, c := range recordCases {
		f.Add(uint8(slices.Index(formats, c.format)), c.text)
	}
	f.Fuzz(func(t *testing.T, kind uint8, text string) {
		format := formats[int(kind)%len(formats)]
		reader := NewRecordReader("f", format, strings.NewReader(text))
		for count := 0; ; count++ {
			record, err := reader.Next()
			if errors.Is(err, io.EOF) {
				return
			} else if count > len(text) || err != nil && !errors.As(err, new(*Error)) {
				t.Fatalf("record %d: %v", count, err)
			}
			if err != nil || format != SGF {
				continue
			}
			back, err := NewRecordReader("f", format, strings.NewReader(record.Text())).Next()
			same := func(a, b RecordedMove) bool { return a.Text == b.Text && a.Colour == b.Colour }
			if err != nil || !slices.EqualFunc(back.Moves, record.Moves, same) {
				t.Fatalf("%q comes back as %v, %v", record.Text(), back, err)
			}
		}
	})
}
