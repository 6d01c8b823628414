package redact

import (
	"encoding/json"
	"reflect"
	"regexp"
)

// Fields passes every string that *v holds through hide, in place. It goes by
// reflection, so that a field which is added later cannot leak. spare, if not
// nil, sees each field of a struct first, and says whether to pass it over.
func Fields[T any](v *T, hide func(string) string, spare func(name string, field reflect.Value) bool) {
	walker{hide, spare}.visit(reflect.ValueOf(v))
}

type walker struct {
	hide  func(string) string
	spare func(name string, field reflect.Value) bool
}

func (w walker) visit(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		if hidden := w.hide(v.String()); hidden != v.String() {
			v.SetString(hidden)
		}
	case reflect.Pointer:
		w.visit(v.Elem())
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			w.visit(v.Index(i))
		}
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(w.copyOf(v.Elem()))
		}
	case reflect.Map:
		w.visitMap(v)
	case reflect.Struct:
		w.visitStruct(v)
	}
}

// copyOf visits a value that cannot be set where it is.
func (w walker) copyOf(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	w.visit(c)
	return c
}

// visitMap hides the keys of a map of strings, since a benchmark's parameters are
// named by a post. The keys of other maps are references, to look values up by.
func (w walker) visitMap(v reflect.Value) {
	for _, key := range v.MapKeys() {
		value := w.copyOf(v.MapIndex(key))
		if value.Kind() == reflect.String {
			v.SetMapIndex(key, reflect.Value{})
			key = w.copyOf(key)
		}
		v.SetMapIndex(key, value)
	}
}

func (w walker) visitStruct(v reflect.Value) {
	for i := range v.NumField() {
		field := v.Field(i)
		if isNumber := field.Kind() <= reflect.Complex128; isNumber || !field.CanSet() || field.IsZero() {
			continue
		}
		if w.spare == nil || !w.spare(v.Type().Field(i).Name, field) {
			w.visit(field)
		}
	}
}

var jsonStringRE = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// JSON passes every string and key of a JSON text through hide, and changes nothing else.
func JSON(text string, hide func(string) string) string {
	return jsonStringRE.ReplaceAllStringFunc(text, func(quoted string) string {
		var s string
		if json.Unmarshal([]byte(quoted), &s) != nil || hide(s) == s {
			return quoted
		}
		hidden, _ := json.Marshal(hide(s)) // a string always marshals
		return string(hidden)
	})
}
