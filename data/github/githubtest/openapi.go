package githubtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"plumbline/data/fixture"
)

// description is nil without the fixtures.
var description = sync.OnceValues(func() (*openapi3.T, error) {
	path, isThere := fixture.Find("github-openapi.json")
	if !isThere {
		return nil, nil
	}
	spec, err := openapi3.NewLoader().LoadFromFile(path)
	if err == nil {
		// Its text asks for a range such as A..B, and its schema for one time. listRuns checks the range's ends.
		spec.Components.Parameters["created"].Value.Schema.Value.Format = ""
	}
	return spec, err
})

// conform checks a reply and its request against the description. A handler gives only the fields
// that mean something. The others that GitHub always sends are added here, empty.
func conform(operation string, r *http.Request, sent []byte, status int, header http.Header, reply any) (any, error) {
	spec, err := description()
	if spec == nil {
		return reply, err
	}
	method, path, _ := strings.Cut(operation, " ")
	route := &routers.Route{Spec: spec, Path: path, PathItem: spec.Paths.Value(path), Method: method}
	if route.PathItem == nil || route.PathItem.GetOperation(method) == nil {
		return reply, errors.New("it has no such operation")
	}
	route.Operation = route.PathItem.GetOperation(method)
	request, faults := checkRequest(route, r, sent)
	body, _ := json.Marshal(reply) // it is plain data
	if described := route.Operation.Responses.Status(status); described != nil && reply != nil {
		if media := described.Value.Content.Get("application/json"); media != nil {
			reply = complete(decoded(body), media.Schema.Value, &faults)
			body, _ = json.Marshal(reply)
		}
	}
	return reply, errors.Join(append(faults, openapi3filter.ValidateResponse(r.Context(),
		&openapi3filter.ResponseValidationInput{
			RequestValidationInput: request,
			Status:                 status,
			Header:                 header,
			Body:                   io.NopCloser(bytes.NewReader(body)),
		}))...)
}

// checkRequest also refuses the parameters and fields that the description lacks, which the library lets by.
func checkRequest(
	route *routers.Route, r *http.Request, sent []byte,
) (*openapi3filter.RequestValidationInput, []error) {
	r.Body = io.NopCloser(bytes.NewReader(sent))
	request := &openapi3filter.RequestValidationInput{
		Request:    r,
		Route:      route,
		PathParams: map[string]string{},
		Options:    &openapi3filter.Options{SkipSettingDefaults: true},
	}
	for _, parameter := range route.Operation.Parameters {
		request.PathParams[parameter.Value.Name] = r.PathValue(parameter.Value.Name)
	}
	faults := []error{openapi3filter.ValidateRequest(r.Context(), request)}
	for name := range r.URL.Query() {
		if route.Operation.Parameters.GetByInAndName("query", name) == nil {
			faults = append(faults, fmt.Errorf("it has no parameter %s", name))
		}
	}
	if len(sent) > 0 && route.Operation.RequestBody != nil {
		media := route.Operation.RequestBody.Value.GetMediaType("application/json")
		complete(decoded(sent), media.Schema.Value, &faults)
	}
	return request, faults
}

func decoded(text []byte) (value any) {
	_ = json.Unmarshal(text, &value) // the library reports text that is no JSON
	return value
}

// complete adds the required fields that a value lacks, and notes the fields that its schema lacks.
func complete(value any, schema *openapi3.Schema, faults *[]error) any {
	if len(schema.OneOf) > 0 && len(schema.Properties) == 0 {
		schema = schema.OneOf[len(schema.OneOf)-1].Value
	}
	if len(schema.AllOf) > 0 {
		schema = schema.AllOf[0].Value
	}
	switch value := value.(type) {
	case []any:
		for i := range value {
			value[i] = complete(value[i], schema.Items.Value, faults)
		}
	case object:
		for name, field := range value {
			if property := schema.Properties[name]; property != nil {
				value[name] = complete(field, property.Value, faults)
			} else {
				*faults = append(*faults, fmt.Errorf("it has no field %s", name))
			}
		}
		for _, name := range schema.Required {
			if _, isGiven := value[name]; !isGiven {
				value[name] = complete(emptyOf(schema.Properties[name].Value), schema.Properties[name].Value, faults)
			}
		}
	}
	return value
}

func emptyOf(schema *openapi3.Schema) any {
	switch {
	case schema.Nullable:
		return nil
	case len(schema.Enum) > 0:
		return schema.Enum[0]
	case schema.Format == "date-time":
		return "2026-01-01T00:00:00Z"
	case schema.Type.Is("string"):
		return ""
	case schema.Type.Is("boolean"):
		return false
	case schema.Type.Is("array"):
		return []any{}
	case schema.Type.Is("object"):
		return object{}
	}
	return 0
}
