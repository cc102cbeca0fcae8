package demo

import (
	"context"
	"time"

	"plumbline/cmd/internal/app"
	"plumbline/model"
	"plumbline/model/review"
)

const (
	mayNight  = 31 // the last of May's window
	knownLink = "https://example.com/issues/412"
)

// Review holds last month's review in the demo that Write has made in the working directory, and starts this month's.
func Review(ctx context.Context) error {
	june := app.Project{Listener: app.Silence{}}
	if err := june.Load(); err != nil {
		return err
	}
	may := june
	may.Inputs.To = model.DateOf(timeOf(mayNight))
	may.AsOf = may.Inputs.To.String()
	if _, err := app.New(&may).Reviews.Start(ctx); err != nil {
		return err
	}
	opened, err := app.New(&may).Reviews.Open()
	if err != nil {
		return err
	}
	for _, decide := range []func(*review.Review) (review.Patch, error){keepRegressions, acceptTheRest, signAll} {
		if err := opened.Update(ctx, decide); err != nil {
			return err
		}
	}
	if _, err := opened.Apply(ctx); err != nil {
		return err
	}
	_, err = app.New(&june).Reviews.Start(ctx)
	return err
}

func noteBy(owner string) review.Note {
	return review.Note{By: owner, At: timeOf(mayNight - 1).Format(time.RFC3339)}
}

func keepRegressions(r *review.Review) (review.Patch, error) {
	m := r.Models[0]
	note := noteBy(m.Owners[0])
	note.Reason = "The new text normaliser; a fix is in review"
	note.Link = knownLink
	return r.Decide(review.Accept, m.Where(func(row *model.Row) bool { return row.Status == model.Regression }), note)
}

func acceptTheRest(r *review.Review) (review.Patch, error) {
	return review.PatchEach(r.Models, func(m *review.ModelReview) (review.Patch, error) {
		return r.Decide(review.Accept, m.Where(m.Undecided), noteBy(m.Owners[0]))
	})
}

func signAll(r *review.Review) (review.Patch, error) {
	sign := func(m *review.ModelReview) (review.Patch, error) { return m.Sign(noteBy(m.Owners[0])) }
	return review.PatchEach(r.Models, sign)
}
