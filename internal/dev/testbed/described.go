package testbed

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

const docsURL = "https://docs.invalid/"

// descriptions is the published JSON Schema and OpenAPI files, made strict so
// that a field which they do not mention is an error.
type descriptions struct {
	paths map[string]any

	mu       sync.Mutex
	compiler *jsonschema.Compiler
}

var published = sync.OnceValues(func() (*descriptions, error) {
	root, err := Root()
	if err != nil {
		return nil, err
	}
	d := &descriptions{compiler: jsonschema.NewCompiler()}
	for _, name := range []string{"messages.schema.json", "openapi.json"} {
		text, err := os.ReadFile(filepath.Join(root, "docs", name))
		if err != nil {
			return nil, err
		}
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
		if err != nil {
			return nil, err
		}
		forbidOtherFields(document)
		d.paths, _ = document.(map[string]any)["paths"].(map[string]any)
		if err := d.compiler.AddResource(docsURL+name, document); err != nil {
			return nil, err
		}
	}
	return d, nil
})

// Root returns the folder that holds go.mod.
func Root() (string, error) {
	folder, err := os.Getwd()
	for ; err == nil && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder, nil
		}
	}
	return "", fmt.Errorf("find go.mod: %w", os.ErrNotExist)
}

func forbidOtherFields(node any) {
	switch node := node.(type) {
	case []any:
		for _, child := range node {
			forbidOtherFields(child)
		}
	case map[string]any:
		for _, child := range node {
			forbidOtherFields(child)
		}
		if node["properties"] != nil {
			node["additionalProperties"] = false
		}
	}
}

func (d *descriptions) check(location string, data []byte) error {
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return err
	}
	d.mu.Lock()
	schema, err := d.compiler.Compile(docsURL + location)
	d.mu.Unlock()
	if err != nil {
		return err
	}
	return schema.Validate(value)
}

// CheckMessage returns an error unless a message fits the definition of that
// name in docs/messages.schema.json, such as "command" or "event".
func CheckMessage(definition string, data []byte) error {
	d, err := published()
	if err != nil {
		return err
	}
	return d.check("messages.schema.json#/$defs/"+definition, data)
}

var pathParameter = regexp.MustCompile(`\{\w+\}`)

// CheckResponse returns an error unless docs/openapi.json describes a JSON
// response. A route that it does not have may answer only with an error.
func CheckResponse(method, path string, status int, body []byte) error {
	d, err := published()
	if err != nil {
		return err
	}
	method = strings.ToLower(method)
	for template, operations := range d.paths {
		matches, _ := filepath.Match(pathParameter.ReplaceAllString(template, "*"), path)
		if matches && operations.(map[string]any)[method] != nil {
			return d.check(fmt.Sprintf("openapi.json#/paths/%s/%s/responses/%d/content/application~1json/schema",
				strings.ReplaceAll(template, "/", "~1"), method, status), body)
		}
	}
	return d.check("openapi.json#/components/schemas/error", body)
}
