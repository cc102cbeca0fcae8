package tui

import (
	"errors"

	"plumbline/tui/widget"
)

// ErrStartNext is what Run returns if the user asks for the review after a merged one.
var ErrStartNext = errors.New("the next review is wanted")

// offerNext asks what to do with a review that is merged. While owners are awaited, the first answer is to stay.
func (a *app) offerNext() {
	form := &widget.Form{Title: "The review of " + a.review.Window.Dates() + " is merged"}
	form.Offer("Start the next review", "from the newest results", func() {
		a.wantsNext = true
		a.Quit()
	})
	form.Offer("Look at this one", "", func() {})
	if !a.review.Finished() {
		form.Chosen.At = 1
		form.Choices[1].Detail = widget.Remark("some models are not signed yet")
	}
	a.Ask(form)
}
