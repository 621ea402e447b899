package dump

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// readJSON reads one object or array, a list's items one at a time.
func (f *file) readJSON() error {
	line, decoder := f.line, json.NewDecoder(f.cursor)
	d := f.newDocument()
	err := d.decodeJSON(decoder)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the JSON is cut short")
	}
	if _, malformed := errors.AsType[*json.SyntaxError](err); malformed {
		return fmt.Errorf("the JSON that starts on line %d is malformed: %w", line, err)
	}
	if err != nil {
		return err
	}
	unread, err := io.ReadAll(decoder.Buffered())
	f.giveBack(unread)
	return errors.Join(err, d.finish())
}

func (d *document) decodeJSON(decoder *json.Decoder) error {
	opening, err := decoder.Token()
	if err != nil {
		return err
	}
	if opening == json.Delim('[') { // as `jq .items` prints
		d.bare = true
		return d.decodeItems(decoder)
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		if key == "items" {
			err = d.decodeIfItems(decoder)
		} else {
			var value json.RawMessage
			err = decoder.Decode(&value)
			d.fields[fmt.Sprint(key)] = value
		}
		if err != nil {
			return err
		}
	}
	_, err = decoder.Token()
	return err
}

// decodeIfItems passes over a value that is no array: a custom resource may use the name for anything.
func (d *document) decodeIfItems(decoder *json.Decoder) error {
	for depth := 0; ; {
		token, err := decoder.Token()
		switch {
		case token == json.Delim('[') && depth == 0:
			return d.decodeItems(decoder)
		case token == json.Delim('['), token == json.Delim('{'):
			depth++
		case token == json.Delim(']'), token == json.Delim('}'):
			depth--
		}
		if err != nil || depth == 0 {
			return err
		}
	}
}

// decodeItems reads the rest of an array.
func (d *document) decodeItems(decoder *json.Decoder) error {
	for d.hasItems = true; decoder.More(); {
		var item json.RawMessage
		if err := decoder.Decode(&item); err != nil {
			return err
		}
		if err := d.addItem(item); err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}
