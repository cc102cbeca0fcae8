package results

import "plumbline/model"

// Result is a run, with what it says it measured.
type Result struct {
	model.Run
	Subject *Subject

	meaning *meaning // nil if the file states none
	stated  *origin  // nil if the file states none
	dated   bool
	zoned   bool  // its time states a zone
	offset  int32 // of that zone, in seconds east of UTC
	folder  *folder
}

// meaning is what a file states about the one value of a sparse run.
type meaning struct {
	unit   string
	better model.Direction
}

// Unit is the unit that the file states, or "". A run that has one is Sparse, with one value.
func (r *Result) Unit() string {
	if r.meaning == nil {
		return ""
	}
	return r.meaning.unit
}

// Better is the direction that the file states, or "". A run that has one is Sparse, with one value.
func (r *Result) Better() model.Direction {
	if r.meaning == nil {
		return ""
	}
	return r.meaning.better
}

func (r *Result) origin() origin {
	if r.stated == nil {
		return origin{}
	}
	return *r.stated
}
