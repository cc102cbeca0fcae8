package names

import "testing"

func TestDistances(t *testing.T) {
	for want, pairs := range map[Distance][][2]string{
		Same:      {{"chat", "chat"}},
		Respelled: {{"Chat", "chat."}, {"llama3.2-1b", "Llama-3.2-1B"}, {"ｃｈａｔ", "chat"}, {"longctx", "long_ctx"}},
		OtherUnit: {{"latency", "latency_ms"}, {"latency_s", "latency_ms"}, {"rss_mb", "rss_bytes"}},
		Mistyped:  {{"short", "shrot"}, {"througput", "throughput"}, {"latncy_ms", "latency_s"}},
		Longer:    {{"org/chat", "chat"}, {"H100", "NVIDIA H100 80GB"}, {"llama3-8b", "meta/Llama-3-8B-Instruct"}},
		Unnamed:   {{"default", "chat"}},
		Far: {
			{"p50_ms", "p95_ms"}, {"H100", "H200"}, {"b200", "gb200"}, {"batch_1", "batch_16"}, {"v1.11", "v11.1"},
			{"mean_ttft_ms", "mean_ttfp_ms"}, {"min_ms", "max_ms"}, {"encode", "decode"}, {"", "chat"}, {"-", "+"},
		},
	} {
		for _, pair := range pairs {
			a, b := New(pair[0]), New(pair[1])
			if a.To(b) != want || b.To(a) != want {
				t.Errorf("%q: %d and %d, want %d", pair, a.To(b), b.To(a), want)
			}
		}
	}
}

func TestFoldKeepsWhatMeansSomething(t *testing.T) {
	if Fold("Ｃhat. ") != "chat" || Fold("C++") == Fold("C") || Fold("a-b") == Fold("a_b") {
		t.Error(Fold("Ｃhat. "), Fold("C++"), Fold("a-b"))
	}
}
