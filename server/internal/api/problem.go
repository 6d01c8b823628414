package api

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/perflore/perflore/server/internal/public"
)

// Refuse answers in the API's form of error, for what never reaches an operation.
func Refuse(w http.ResponseWriter, r public.Refusal) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(r.Status)
	_ = writeJSON(w, huma.NewError(r.Status, r.Message)) // the client has gone
}

// explainInvalid gives huma's own refusals the one form that ours have, with the
// cause in Detail. As they come, they say "validation failed" and repeat the whole body.
func explainInvalid(ctx huma.Context, _ string, answer any) (any, error) {
	problem, ok := answer.(*huma.ErrorModel)
	if !ok || len(problem.Errors) == 0 {
		return answer, nil
	}
	var causes []string
	for _, e := range problem.Errors[:min(len(problem.Errors), 5)] {
		cause := strings.TrimPrefix(fmt.Sprintf("%.100s: %.200s", e.Location, e.Message), ": ")
		if strings.HasPrefix(e.Message, "unknown query parameter") {
			cause += " (have " + queryParams(ctx.Operation()) + ")"
		}
		causes = append(causes, cause)
	}
	slices.Sort(causes)
	problem.Detail, problem.Errors = strings.Join(causes, "; "), nil
	return problem, nil
}

func queryParams(op *huma.Operation) string {
	var names []string
	for _, p := range op.Parameters {
		if p.In == "query" {
			names = append(names, p.Name)
		}
	}
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, ", ")
}
