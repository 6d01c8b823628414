package public

import (
	"reflect"

	"github.com/perflore/perflore/server/internal/mask"
)

// scrubbed hides the addresses in an answer, which it changes in place.
func scrubbed[T any](ix *Index, answer *T, err error) (*T, error) {
	if err != nil {
		return nil, err
	}
	ix.scrub(reflect.ValueOf(answer))
	return answer, nil
}

// scrub visits every string by reflection, so that a field added to the index's types cannot leak.
func (ix *Index) scrub(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		if hidden := mask.Text(v.String()); hidden != v.String() {
			v.SetString(hidden)
		}
	case reflect.Pointer:
		ix.scrub(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			ix.scrub(v.Index(i))
		}
	case reflect.Map:
		for _, key := range v.MapKeys() {
			value := reflect.New(v.Type().Elem()).Elem()
			value.Set(v.MapIndex(key))
			ix.scrub(value)
			v.SetMapIndex(key, value)
		}
	case reflect.Struct:
		ix.scrubFields(v)
	}
}

func (ix *Index) scrubFields(v reflect.Value) {
	for i := range v.NumField() {
		field := v.Field(i)
		if kind := field.Kind(); !field.CanSet() || kind <= reflect.Complex128 || field.IsZero() {
			continue
		}
		switch name := v.Type().Field(i).Name; {
		case name == "MessageID": // looks like an address, and is a reference
		case name == "Toggle" || name == "Filters": // the reader's own query
		case ix.Invented && (name == "URL" || name == "URLs"):
			field.SetZero()
		default:
			ix.scrub(field)
		}
	}
}
