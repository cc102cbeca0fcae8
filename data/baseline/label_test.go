package baseline

import (
	"testing"
)

func TestLabelsKeepWhatTellsRowsApart(t *testing.T) {
	got := shortLabels([]loadLabel{
		{Label{Name: "text", Detail: "latency"}, "", "test_tts_4_5", "c=1"},
		{Label{Name: "text", Detail: "quality"}, "", "test_tts_4_5", "c=1"},
		{Label{Name: "text", Detail: "quality"}, "", "test_tts_4_5", "c=8"},
		{Label{Name: "text", Detail: "quality"}, "", "test_tts_4_5_ready", "c=8"},
	})
	for i, want := range []string{"tts_4_5 latency c=1", "tts_4_5 quality c=1", "tts_4_5 c=8", "tts_4_5_ready c=8"} {
		if got[i] != want {
			t.Errorf("got %q, want %q", got[i], want)
		}
	}
}
