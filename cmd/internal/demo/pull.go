package demo

import (
	"fmt"
	"math/rand/v2"
	"path"
	"strings"
)

// addPull writes the results of a pull request that makes one load of Reed ASR slower. It ran two models alone.
func (p *project) addPull() {
	pull := &project{random: rand.New(rand.NewPCG(2026, 7)), files: map[string]string{}}
	for _, s := range scenarios {
		if s.name == "Reed ASR" {
			s.steps = []step{{factor: 1.3, workload: "meetings", concurrency: 16}}
		}
		if s.name == "Reed ASR" || s.name == "Lyre TTS" {
			pull.addResults(s, 0)
		}
	}
	for name, content := range pull.files {
		p.files["pr/"+path.Base(name)] = content
	}
}

const benchScript = `# A synthetic benchmark of %s, to be run in a checkout of code/.
# It times nothing: it prints seeded numbers with some noise, which are slower from one commit on.
sleep 0.1
echo >> .runs
seed=$(cat .runs */*.py | cksum | cut -d' ' -f1)
slowdown=1
if grep -qs '%s' %s/model.py; then slowdown=%g; fi
LC_ALL=C awk -v seed="$seed" -v slowdown="$slowdown" 'BEGIN {
	latency = %g * slowdown * (1 + 0.06 * sin(seed %% 9973))
	printf "[%s]\n", latency, 1 / latency
}' > "$PLUMBLINE_OUT/diffusion_result_%s_%s.json"
`

// addBench writes a benchmark with which the incident that changed a server's setting can be bisected.
func (p *project) addBench() {
	for _, s := range scenarios {
		if len(s.steps) == 0 || !s.steps[0].setting {
			continue
		}
		cause, w := s.steps[0], s.cases[0]
		const metrics = `"latency_mean": %.4f, "throughput_qps": %.5f`
		settings := strings.Join(w.settings(), ", ")
		result := fmt.Sprintf(diffusionResult, s.test, stampOf(0), "", s.server(0), settings, prompts, metrics)
		result = strings.ReplaceAll(result, `"`, `\"`)
		p.files["bench.sh"] = fmt.Sprintf(benchScript,
			s.name, cause.commit, s.folder(), cause.factor, w.latency, result, s.test, stampOf(0))
	}
}
