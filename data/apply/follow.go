package apply

import (
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/review"
)

// caseAt is a case, and the name of its file.
type caseAt struct{ file, test, key string }

func caseOf(row *model.Row) caseAt { return caseAt{row.File, row.Test, row.Case} }

func (c caseAt) in(document *baseline.Document) caseAt { return caseAt{document.Name, c.test, c.key} }

func (f Files) have(name model.Name) bool {
	return slices.ContainsFunc(f.Documents, func(d *baseline.Document) bool { return d.HasCase(name.Test, name.Case) })
}

// RenamesShown pairs a case that has left the files with the one new case that has its workload and all its numbers,
// as the review froze or wrote them. Git cannot show a rename that came in one change with the review's own edits.
func (f Files) RenamesShown(r *review.Review) (renames []model.Rename) {
	const mostNewCases = 1000 // each is compared with every case that has left
	rowsOf := map[model.Name][]*model.Row{}
	for _, row := range r.Rows() {
		rowsOf[row.Name()] = append(rowsOf[row.Name()], row)
	}
	isReviewed := func(c *baseline.Case) bool { return rowsOf[c.Name()] != nil }
	came := slices.DeleteFunc(baseline.CasesOf(f.Documents), isReviewed)
	claims := map[model.Name]int{}
	for old, rows := range rowsOf {
		rows = slices.DeleteFunc(rows, func(row *model.Row) bool { return !row.Baseline.Known })
		if len(rows) == 0 || len(came) > mostNewCases || f.have(old) {
			continue
		}
		heirs := model.Where(came, func(c *baseline.Case) bool { return f.inherits(c, rows) })
		if len(heirs) == 1 {
			renames = append(renames, model.Rename{Old: old, New: heirs[0].Name()})
			claims[heirs[0].Name()]++
		}
	}
	return slices.DeleteFunc(renames, func(rename model.Rename) bool {
		return claims[rename.New] > 1 || f.Renames.Answers(rename)
	})
}

// inherits reports whether a case shares the test or the key of some rows, and has the number and workload of each.
func (f Files) inherits(c *baseline.Case, rows []*model.Row) bool {
	differs := func(row *model.Row) bool {
		renamed := *row
		renamed.Test, renamed.Case = c.Test, c.Key
		isKept := f.recognises(c.Document, []*model.Row{&renamed})
		return !isKept || c.Document.Find(&renamed.BaselineRef).Workload() != row.Workload
	}
	return (c.Test == rows[0].Test || c.Key == rows[0].Case) && !slices.ContainsFunc(rows, differs)
}

// rowsAsNamedNow returns each model's rows. One whose case the files now have under another name has that name, and
// still its own id.
func (f Files) rowsAsNamedNow(r *review.Review) [][]*model.Row {
	isReviewed := map[model.Name]bool{}
	for _, row := range r.Rows() {
		isReviewed[row.Name()] = true
	}
	var rowsOf [][]*model.Row
	for _, m := range r.Models {
		rows := slices.Clone(m.WithAddable())
		for i, row := range rows {
			others := f.Renames.Others(row.Name())
			if len(others) == 0 || f.have(row.Name()) {
				continue
			}
			name := f.Renames.Newest(row.Name()) // as a case that is yet to be added gets it
			if at := slices.IndexFunc(others, f.have); at >= 0 {
				name = others[at]
			}
			if !isReviewed[name] {
				rows[i] = new(*row)
				rows[i].Test, rows[i].Case = name.Test, name.Case
			}
		}
		rowsOf = append(rowsOf, rows)
	}
	return rowsOf
}

// homes finds the file that each case of a review is in now, since files may be renamed or split meanwhile. A case that
// has left its file is followed only if exactly one other file has it. The home of a case whose file is gone is nil.
func (f Files) homes(rows []*model.Row, oneHardware bool) map[caseAt]*baseline.Document {
	byName := map[string]*baseline.Document{}
	for _, document := range f.Documents {
		byName[document.Name] = document
	}
	homes := map[caseAt]*baseline.Document{}
	lost := map[caseAt][]*model.Row{}
	for _, row := range rows {
		c, own := caseOf(row), byName[row.File]
		homes[c] = own
		if own == nil || !own.HasCase(row.Test, row.Case) {
			lost[c] = append(lost[c], row)
		}
	}
	claims := map[caseAt][]caseAt{}
	for c, rows := range lost {
		if found := f.search(rows, homes, oneHardware); found != nil {
			claims[c.in(found)] = append(claims[c.in(found)], c)
		}
	}
	wentTo := map[string][]string{}
	for place, cases := range claims {
		if c := cases[0]; len(cases) == 1 {
			homes[c] = byName[place.file]
			delete(lost, c)
			if !slices.Contains(wentTo[c.file], place.file) {
				wentTo[c.file] = append(wentTo[c.file], place.file)
			}
		}
	}
	// A case that no file names, since it is yet to be added, goes where the rest of its file went.
	for c := range lost {
		if files := wentTo[c.file]; homes[c] == nil && len(files) == 1 {
			if _, taken := homes[c.in(byName[files[0]])]; !taken {
				homes[c] = byName[files[0]]
			}
		}
	}
	return homes
}

// search returns the file that a lost case has moved to, or nil. If several have the case, as h100.json and h200.json
// may, it is the one that still holds the rows' numbers.
func (f Files) search(rows []*model.Row, known map[caseAt]*baseline.Document, oneHardware bool) *baseline.Document {
	c := caseOf(rows[0])
	var candidates []*baseline.Document
	for _, document := range f.Documents {
		if _, taken := known[c.in(document)]; !taken && document.HasCase(c.test, c.key) {
			candidates = append(candidates, document)
		}
	}
	if len(candidates) > 1 || oneHardware {
		candidates = slices.DeleteFunc(candidates, func(d *baseline.Document) bool { return !f.recognises(d, rows) })
	}
	if len(candidates) != 1 {
		return nil
	}
	return candidates[0]
}

// recognises reports whether a file has one of the rows' numbers as the review froze or wrote it.
func (f Files) recognises(document *baseline.Document, rows []*model.Row) bool {
	return slices.ContainsFunc(rows, func(row *model.Row) bool {
		number := document.Find(&row.BaselineRef)
		if number == nil || !number.Value.Known {
			return false
		}
		return number.Value == row.Baseline || f.Journal[store.Written{Row: row.ID, Value: number.Value}]
	})
}

// Moves returns the rows that are now in another file or under another name, and that a plan has there.
func (f Files) Moves(r, plan *review.Review) review.Moves {
	planned := plan.ModelsByRow()
	moves := review.Moves{}
	for _, s := range f.states(r) {
		if s.document == nil {
			continue
		}
		address := s.row.Address
		address.File = s.document.Name
		if id := address.ID(); id != s.row.ID && planned[id] != nil {
			moves[s.row.ID] = address
		}
	}
	return moves
}
