package outcome

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
)

var (
	yesWords     = strings.Fields("true yes y")
	noWords      = strings.Fields("false no n")
	blankWords   = []string{"", "none", "null", "nil", "nan", "n/a", "na", "-", "[]", "{}"}
	successWords = strings.Fields("ok pass passed success successful succeeded complete completed done finished true")
	successCode  = regexp.MustCompile(`^2\d\d( ok)?$`)
	failureWord  = regexp.MustCompile(`^(fail(ed|ure)?|err(or|ored)?|timed?[ _-]?out|crash(ed)?|abort(ed)?|` +
		`cancell?ed|killed|oom|skip(ped)?|incomplete|partial|invalid|broken|ko|false)\b`)
	bareErrorRate = regexp.MustCompile(`^err(or)?(_(rate|ratio|fraction))?(_(pct|percent|percentage))?$`)
	// qualityName matches a name that ends in a measure of a model's answers, as val_loss and recall_at_10 do.
	qualityName = regexp.MustCompile(`(^|_)(accuracy|acc|precision|recall|f1|auc|auroc|bleu|rouge|ndcg|mrr|psnr|ssim|` +
		`loss|perplexity|ppl|wer|cer|mse|rmse|mae|top_?\d|exact_match)(_(score|pct|percent|macro|micro|at|\d+))*$`)
)

// Tally gathers the statuses and counts of one run. The zero Tally is empty.
type Tally struct {
	// Failure is why the run as a whole failed, whatever its counts are. It never quotes a message.
	Failure string

	asked, completed model.Number
	lost, lostPct    float64
	lostReason       string
	// blamesRequests means that something was lost by another name than error_rate, which may be a model's own.
	blamesRequests bool
}

// Note takes one value. A number's decimal mark may be unknown.
func (t *Tally) Note(kind Kind, name, text string, mark quantity.Mark) {
	word := strings.ToLower(text)
	if kind == None || word == "" || kind != Status && slices.Contains(blankWords, word) {
		return
	}
	if kind == Status || unicode.IsLetter(rune(word[0])) {
		t.noteWord(kind, name, word)
		return
	}
	if done, asked, isRatio := strings.Cut(text, "/"); isRatio && (kind == Completed || kind == Succeeded) {
		t.Note(Completed, name, done, mark)
		t.Note(Asked, name, asked, mark)
		return
	}
	number, unit, err := quantity.ParseNumber(text, cmp.Or(mark, '.'))
	if err != nil {
		number, unit, err = quantity.ParseNumber(text, 0)
	}
	switch {
	case err != nil || unit != "" && unit != "%":
		t.noteWord(kind, name, word)
	case unit == "%" && kind.CountsFailures() && kind != CompletedShare:
		t.noteNumber(LostPct, name, number)
	case unit == "%" && (kind == CompletedShare || kind == Succeeded || kind == Completed):
		t.noteNumber(CompletedShare, name, number/100)
	default:
		t.noteNumber(kind, name, number)
	}
}

func meansSuccess(word string) bool {
	return slices.Contains(successWords, word) || successCode.MatchString(word)
}

func (t *Tally) noteWord(kind Kind, name, word string) {
	saysYes, saysNo := slices.Contains(yesWords, word), slices.Contains(noWords, word)
	var hasFailed bool
	switch kind {
	case Status:
		hasFailed = !meansSuccess(word)
	case Flag:
		hasFailed = saysYes
	case ExitCode, Lost, Error:
		hasFailed = !saysNo && word != "ok" && word != "success"
	case Succeeded:
		hasFailed = !saysYes && !meansSuccess(word)
	case Verdict, Completed: // the latter may hold a time
		hasFailed = saysNo || failureWord.MatchString(word)
	default:
	}
	if !hasFailed {
		return
	}
	const longestCode = 3
	shown := failureWord.FindString(word)
	if saysYes || saysNo || len(word) <= longestCode {
		shown = word
	}
	t.fail("its " + name + " is " + cmp.Or(shown, "a text that does not mean success"))
}

func (t *Tally) noteNumber(kind Kind, name string, number float64) {
	reason := func() string { return "its " + name + " is " + model.Spell(number) }
	isFraction := number > 0 && number < 1
	var lost, lostPct float64
	switch {
	case kind == ExitCode && number != 0, kind == Succeeded && number == 0:
		t.fail(reason())
	case kind == Output && number == 0:
		t.fail(results.EmptyReplies)
	case kind == Error && number != math.Trunc(number):
	case kind == Lost && isFraction, kind == LostShare: // k6 gives http_req_failed as a fraction
		lostPct = asPct(number)
	case kind == LostPct:
		lostPct = number
	case kind == Lost, kind == Error:
		lost = math.Abs(number)
	case kind == CompletedShare, kind == Succeeded && isFraction:
		lostPct = 100 - asPct(number)
	case kind == Completed, kind == Succeeded && number > 1:
		if !t.completed.Known || number < t.completed.Value {
			t.completed = model.Some(number)
		}
	case kind == Asked:
		t.asked = model.Some(max(t.asked.Value, number))
	}
	if lostPct > 0 && bareErrorRate.MatchString(quantity.Fold(name)) {
		t.lostReason = cmp.Or(t.lostReason, reason()+"; call it model_error_rate unless it counts failed requests")
	} else if lost > 0 || lostPct > 0 || kind == LostPerSecond && number > 0 {
		t.lostReason, t.blamesRequests = cmp.Or(t.lostReason, reason()), true
	}
	t.lost += lost
	t.lostPct = max(t.lostPct, lostPct)
}

// asPct takes a share of at most 1 for a fraction.
func asPct(share float64) float64 {
	if share <= 1 {
		return 100 * share
	}
	return share
}

func (t *Tally) fail(reason string) { t.Failure = cmp.Or(t.Failure, reason) }

// Settle fails a record for what the tally holds, unless so few requests were lost that the options let it count.
func (t *Tally) Settle(options results.Options, record *results.Record) {
	record.Failure = cmp.Or(record.Failure, t.Failure)
	if t.asked.Known || t.completed.Known {
		requests := results.Requests{Asked: t.asked.Value, Completed: t.completed.Value, Failed: t.lost}
		if !t.completed.Known {
			requests.Completed = t.asked.Value - t.lost
		}
		options.Count(record, requests)
	}
	record.FailedPct = max(record.FailedPct, t.lostPct)
	isTolerated := record.FailedPct > 0 && record.FailedPct <= options.MaxFailedPct
	if !isTolerated {
		record.Failure = cmp.Or(record.Failure, t.lostReason)
		record.FailedPct = 0
	}
}

// SettleFor returns the record of one metric. A count of failures is judged even though it drops the other metrics.
// A share of errors that names no requests may be a model's own, and so does not drop a measure of its quality.
func (t Tally) SettleFor(kind Kind, metric string, options results.Options, record results.Record) results.Record {
	if t.lostPct > 0 && !t.blamesRequests && qualityName.MatchString(quantity.Fold(metric)) {
		t.lostPct, t.lostReason = 0, ""
	}
	t.Settle(options, &record)
	if kind.CountsFailures() {
		record.Failure = t.Failure
	}
	return record
}

// Listed spells the number of errors in a JSON list or object. Harnesses write "", 0 or null for a request that had
// none. An object may also give the number itself, as k6's http_req_failed does.
func Listed(errors jsontree.Value) string {
	if number := cmp.Or(errors.Get("count"), errors.Get("rate"), errors.Get("value")); number.Exists() {
		return number.Text()
	}
	values := errors.Elements()
	for _, value := range errors.Members() {
		values = append(values, value)
	}
	isNone := func(value jsontree.Value) bool {
		return value.Len() == 0 && (value.Text() == "" || value.Float() == 0 || value.Is(false))
	}
	return strconv.Itoa(len(slices.DeleteFunc(values, isNone)))
}
