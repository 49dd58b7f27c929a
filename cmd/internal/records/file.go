package records

import (
	"errors"
	"fmt"
	"io"
	"iter"

	"example.org/rules/dsl"
	"example.org/rules/interp/wording"
)

// Each yields the records of a file. One that is malformed comes with its error, and any other failure without a record.
func Each(file string, in io.Reader) iter.Seq2[*dsl.Record, error] {
	return func(yield func(*dsl.Record, error) bool) {
		format := dsl.RecordFormatOf(file)
		reader := dsl.NewRecordReader(file, format, in)
		for count := 0; ; count++ {
			record, err := reader.Next()
			if errors.Is(err, io.EOF) && count == 0 {
				yield(nil, &dsl.Error{File: file, Message: "there is no game in this file", Hint: fmt.Sprintf("its name says that it is %s", format)})
			}
			if errors.Is(err, io.EOF) || !yield(record, err) || record == nil {
				return
			}
		}
	}
}

// Pick returns the record of a file that has a number, or for 0 the first. It then reports if there are more.
func Pick(file string, in io.Reader, number int) (picked *dsl.Record, more bool, err error) {
	count := 0
	for record, err := range Each(file, in) {
		if count++; picked != nil {
			return picked, true, nil
		} else if record == nil || count == max(number, 1) && err != nil {
			return nil, false, err
		} else if count == max(number, 1) {
			picked = record
		}
	}
	if picked == nil {
		err = &dsl.Error{File: file, Message: fmt.Sprintf("there is no game %d: the file has %s", number, wording.Count(count, "game"))}
	}
	return picked, false, err
}
