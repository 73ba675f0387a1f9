package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxMerges limits the nesting of merge keys, which can form a cycle.
const maxMerges = 16

// A decoder fills Settings from YAML nodes. Unlike the library's own, it goes by the JSON
// tags, as golangci-lint does, and remembers the line of each value for later errors.
type decoder struct {
	lines map[string]int // by setting
	size  int            // of all values so far, each alias counted in full
}

func (d *decoder) document(text []byte) (Settings, error) {
	var settings Settings
	stream := yaml.NewDecoder(bytes.NewReader(text))
	for filled := false; ; {
		var doc yaml.Node
		switch err := stream.Decode(&doc); {
		case errors.Is(err, io.EOF):
			return settings, nil
		case err != nil:
			return settings, syntaxError(err, text)
		case empty(doc.Content[0]):
			continue
		case filled:
			return settings, fmt.Errorf("line %d: a second YAML document begins; keep one", doc.Line)
		}
		if err := d.decode("", doc.Content[0], reflect.ValueOf(&settings).Elem()); err != nil {
			return settings, err
		}
		filled = true
	}
}

func syntaxError(err error, text []byte) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if bytes.Contains(text, []byte("*")) && (strings.Contains(message, "alphabetic or numeric") || strings.Contains(message, "unknown anchor")) {
		message += "; put a pattern that starts with * in quotes"
	}
	return fmt.Errorf("not valid YAML: %s", message)
}

func empty(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

// expand follows an alias, and counts the node towards the limit of size.
func (d *decoder) expand(setting string, node *yaml.Node) (*yaml.Node, error) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if d.size += 1 + len(node.Value) + len(node.Content)/2; d.size > maxSize {
		return nil, &settingError{setting, errors.New("its aliases expand the configuration to over 1 MB")}
	}
	return node, nil
}

func (d *decoder) decode(setting string, node *yaml.Node, into reflect.Value) error {
	d.lines[setting] = node.Line
	node, err := d.expand(setting, node)
	if err != nil {
		return err
	}
	mustBe := func(shape string) error {
		return &settingError{setting, fmt.Errorf("%s must be %s", cmp.Or(setting, "the configuration"), shape)}
	}
	switch kind := into.Kind(); {
	case empty(node):
	case kind == reflect.Struct:
		if node.Kind != yaml.MappingNode {
			return mustBe("a mapping with keys among " + strings.Join(keys(into.Type()), ", "))
		}
		return d.mapping(setting, node, into)
	case kind == reflect.Slice:
		if node.Kind != yaml.SequenceNode {
			return mustBe(`a list: put it in [ ], or begin each item with "- "`)
		}
		into.Set(reflect.MakeSlice(into.Type(), len(node.Content), len(node.Content)))
		for i, element := range node.Content {
			if err := d.decode(item(setting, i), element, into.Index(i)); err != nil {
				return err
			}
		}
	case node.Kind != yaml.ScalarNode:
		return mustBe("a single value")
	default:
		into.SetString(node.Value)
	}
	return nil
}

func (d *decoder) mapping(setting string, node *yaml.Node, into reflect.Value) error {
	given := make([]bool, into.NumField())
	if err := d.fields(setting, node, into, given, 0); err != nil {
		return err
	}
	for i, key := range keys(into.Type()) {
		if required := into.Type().Field(i).Tag.Get("json") == key; required && !given[i] {
			return &settingError{setting, fmt.Errorf("%s needs the key %q", setting, key)}
		}
	}
	return nil
}

// fields fills the fields that are not yet given: from a mapping's own keys, then from those that it merges with <<.
func (d *decoder) fields(setting string, node *yaml.Node, into reflect.Value, given []bool, depth int) error {
	valid := keys(into.Type())
	own := make([]bool, len(valid))
	var merged []*yaml.Node
	for pair := range slices.Chunk(node.Content, 2) {
		if pair[0].ShortTag() == "!!merge" {
			if pair[1].Kind == yaml.SequenceNode {
				merged = append(merged, pair[1].Content...)
			} else {
				merged = append(merged, pair[1])
			}
			continue
		}
		key, err := Choose("key", pair[0].Value, valid)
		field := slices.Index(valid, key)
		if err == nil && own[field] {
			err = fmt.Errorf("the key %q is given twice", key)
		}
		if err != nil {
			d.lines[setting] = pair[0].Line
			return &settingError{setting, err}
		}
		if !given[field] {
			if err := d.decode(strings.TrimPrefix(setting+"."+key, "."), pair[1], into.Field(field)); err != nil {
				return err
			}
		}
		own[field], given[field] = true, true
	}
	for _, other := range merged {
		other, err := d.expand(setting, other)
		switch {
		case err != nil:
			return err
		case other.Kind != yaml.MappingNode:
			return &settingError{setting, errors.New("<< takes a mapping, or a list of mappings")}
		case depth == maxMerges:
			return &settingError{setting, fmt.Errorf("a mapping merges itself, or merges nest more than %d deep", maxMerges)}
		}
		if err := d.fields(setting, other, into, given, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// keys returns the key of each field of a struct.
func keys(t reflect.Type) []string {
	var keys []string
	for field := range t.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		keys = append(keys, key)
	}
	return keys
}
