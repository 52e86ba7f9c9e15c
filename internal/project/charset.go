package project

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// javaNames turns Java's historical names of charsets into registered ones.
var javaNames = strings.NewReplacer("ISO8859_", "ISO-8859-", "ISO8859-", "ISO-8859-", "MS936", "GBK", "MS949", "EUC-KR", "MS950", "BIG5", "EUC_", "EUC-")

func charset(name string) (encoding.Encoding, error) {
	if name == "" {
		return unicode.UTF8, nil
	}
	registered := javaNames.Replace(strings.ToUpper(name))
	// IANA's list comes first, since browsers read Latin-1 as Windows-1252.
	if e, _ := ianaindex.IANA.Encoding(registered); e != nil {
		return e, nil
	}
	e, err := htmlindex.Get(registered)
	if err != nil {
		return nil, fmt.Errorf("its encoding %q is unknown", name)
	}
	return e, nil
}

// DecodeText reads bytes in an encoding, by default UTF-8. What is invalid becomes U+FFFD.
func DecodeText(raw []byte, encoding string) (string, error) {
	e, err := charset(encoding)
	if err != nil {
		return "", err
	}
	return e.NewDecoder().String(string(raw))
}

// decodeUnicode honours a byte order mark.
func decodeUnicode(data []byte) ([]byte, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return data, err
}
