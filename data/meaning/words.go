package meaning

import (
	"slices"
	"strings"
)

// wordSet is a set of the lower-case words that metrics' names are made of.
type wordSet map[string]bool

func setOf(words string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func (s wordSet) has(word string) bool { return s[word] }

func (s wordSet) hasAny(words []string) bool { return slices.ContainsFunc(words, s.has) }

// Words that make higher better.
var (
	speedWords = setOf(`throughput goodput qps rps tps fps rtfx iops tflops bandwidth speedup gbps mbps`)
	meritWords = setOf(`accuracy recall f1 auc auroc bleu rouge ndcg mrr psnr ssim mfu efficiency availability`)
	// goodOutcomes count only as a share or a rate: a hit also has a latency.
	goodOutcomes = setOf(`hit hits success pass acceptance`)
)

// Words that make lower better.
var (
	delayWords = setOf(`latency latencies ttft tpot itl e2el ttfp ttfc ttfb rtf rtt jitter`)
	// costWords have other uses, as in time_steps, so they count only beside a unit or at the end of the name.
	costWords = setOf(`time runtime walltime cputime duration elapsed delay lag overhead pause pauses wait
		instructions cycles cpi memory mem rss maxrss vram heap footprint alloc allocs allocations allocated mallocs
		cost energy joules`)
	badWords = setOf(`error errors err errs failure failures failed timeouts miss misses missed mispredictions
		mispredicts dropped drops lost loss stall stalls stalled retries retransmits retransmissions faults evictions
		crashes panics exceptions deadlocks aborts aborted rejected rejections throttled violations oom ooms leaks
		leaked collisions conflicts preemptions spills 5xx perplexity ppl wer cer mse rmse mae rmsd fid lpips`)
	// badOutcomes count only as a share or a rate: a timeout is also a setting.
	badOutcomes = setOf(`timeout fail drop retry abort crash eviction fault reject rejection violation`)
	// Only the size of these is a cost. That of a batch or a cache is a setting.
	artifactWords = setOf(`binary bundle code artifact executable wasm`)
)

// Words that take a direction away.
var (
	// doubtWords turn a name round, or make it a threshold, a setting or a clock reading.
	doubtWords = setOf(`reduction reduced saved saving savings improvement improved gain gains decrease increase
		delta diff difference change regression degradation slowdown vs versus relative inverse inv reciprocal
		negative neg free freed reclaimed available avail remaining left unused spare headroom slack margin capacity
		idle avoided prevented recovered fixed resolved detected caught handled injected tolerated hidden overlap
		no non not without zero under over within below above until between before since lt le gt ge
		slo sla attainment compliance met budget limit target threshold quota deadline tolerance
		utilization utilisation util occupancy coverage rank uptime lifetime life ttl mtbf mttf battery survival
		interval period timestamp epoch unix date sleep simulated duty false stale usable`)
	// accruingWords are the costs that each piece of work adds to, so that their total says little.
	accruingWords = setOf(`gc pause pauses cpu cputime wait alloc allocs allocation allocations allocated mallocs`)
	// shareWords make a part of a whole. A share of a cost may be the part saved.
	shareWords = setOf(`rate ratio pct percent percentage fraction frac share`)
	// tallyWords make a number of something other than the cost itself, as in latency_samples.
	tallyWords = setOf(`count samples score index factor`)
	// burdenWords make a gain into what is spent or varies, as in bandwidth_used.
	burdenWords = setOf(`usage used consumed consumption required needed wasted gap
		std stddev stdev dev deviation variance var variation cv spread`)
	mediaWords = setOf(`audio video speech clip utterance`)
)

// Words for what a rate counts.
var (
	secondWords = setOf(`s sec second`)
	// productWords are good to make, unless a word of unwantedProduct describes them.
	productWords = setOf(`tokens token tok toks images image img imgs samples frames it its iter iters iterations
		steps examples sentences inferences predictions embeddings flops`)
	unwantedProduct = setOf(`bad invalid late slow skipped discarded duplicate duplicated corrupt corrupted
		padding padded truncated evicted preempted recomputed janky frozen jank incorrect wrong garbage`)
	// workWords are good only if nothing unknown describes them: there are also slow queries and swapped bytes.
	workWords = setOf(`i op ops operations requests request req reqs queries query transactions txn txns tx rows items
		records messages msg msgs events packets reads writes inserts lookups docs documents elements elem lines files
		jobs tasks batches keys words chars b byte bytes kb mb gb tb kib mib gib bit bits kbit mbit gbit kops mops`)
	// plainWords say which figure of a measurement is meant, and never turn it round.
	plainWords = setOf(`mean avg average geomean median med min max minimum maximum best worst peak total sum overall
		std stddev stdev dev iqr mad percentile pctl quantile
		usage used taken spent retired size real user sys system cpu gpu cold warm per
		input output read write insert select get put set scan copy encode decode parse compress decompress
		upload download send sent receive received ingest train eval processed completed successful served
		http api db disk network net io`)
)
