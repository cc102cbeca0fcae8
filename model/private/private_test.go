package private

import (
	"strings"
	"testing"
)

func TestPlainValuesAreShown(t *testing.T) {
	for _, setting := range []string{
		"dtype=bf16", "max_tokens=128000", "eos_token_id=2", "python=CPython 3.11.4", "lengths=in~1024 out~128",
		"model=Qwen/Qwen3-Omni-30B-A3B-Instruct", "tokenizer_id=org/name", "runtime=.NET 8.0.1",
		`modalities=["text","audio"]`, "api_key=", "gc=off", "params=batch=8 jit=true",
	} {
		name, value, _ := strings.Cut(setting, "=")
		if got := Value(name, value); got != value {
			t.Errorf("%s is shown as %s", setting, got)
		}
	}
}

func TestAnyOtherValueIsHidden(t *testing.T) {
	for _, setting := range []string{
		"api_key=abc", "env.HF_TOKEN=abc", "dbPassword=123456", "client=sk-a1b2c3d4e5f6g7", "x=Bearer abc",
		"params=a=1 token=abc", "endpoint=https://example.com/v1", "db=me:abc@host", "to=me@example.com",
		"data=/home/someone/set", "data=~/set", "data=../../set", `data=C:\Users\someone`, "args=--data /srv/set",
		"client=hunter2", "note=open sesame", "photos=mine", "model=/srv/weights", "backend=sk-a1b2c3d4e5f6g7",
	} {
		name, value, _ := strings.Cut(setting, "=")
		if got := Value(name, value); got != Hidden {
			t.Errorf("%s is shown", setting)
		}
	}
}

func TestACommandLosesItsSecrets(t *testing.T) {
	for line, want := range map[string]string{
		`curl -H 'Authorization: Bearer abc' http://h/v1`: `curl -H 'Authorization: …' http://h/v1`,
		`curl -H "X-Mine: abc" -u me:abc http://h`:        `curl -H "X-Mine: …" -u … http://h`,
		`curl 'https://me:abc@h/v1?k=abc&n=1' -s`:         `curl 'https://…h/v1?…' -s`,
		`API_KEY=abc run --token abc --password='a b'`:    `API_KEY=… run --token … --password=…`,
		`post -d '{"api_key": "abc"}'`:                    `post -d '{"api_key": …}'`,
		`http h Authorization:Bearer\ abc`:                `http h Authorization:…`,
		`mysql -uroot -pabc db`:                           `mysql -uroot -p… db`,
		`sshpass -p abc ssh -p 22 h`:                      `sshpass -p … ssh -p 22 h`,
		`redis-cli -p 6379 -a abc ping`:                   `redis-cli -p 6379 -a … ping`,
		`curl -b sid=abc h`:                               `curl -b … h`,
		`run ghp_a1b2c3d4e5f6g7h8i9j0k1l2`:                `run …`,
		`/home/someone/client/app < /Users/someone/in`:    `…app < …in`,
	} {
		if got := Command(line); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	for _, line := range []string{
		"grep -rH keyword src/home/x /tmp/a",
		"./tokenizer --max-tokens 9 a_long_name_of_a_file.txt",
	} {
		if got := Command(line); got != line {
			t.Errorf("%s becomes %s", line, got)
		}
	}
}

func TestASeriesKeepsThePlainWordsThatNameIt(t *testing.T) {
	for name, value := range map[string]string{"flags": "-O2 --fast", "params": "batch=8 mode=eager"} {
		if got := InName(name, value); got != value {
			t.Errorf("%s=%s becomes %s", name, value, got)
		}
	}
}

func TestHiddenPathsStillTellSeriesApartAndSecretsDoNot(t *testing.T) {
	one, other := InName("data", "/srv/one"), InName("data", "/srv/other")
	if one == other || strings.Contains(one, "srv") {
		t.Errorf("the paths give %s and %s", one, other)
	}
	if got := InName("api_key", "abc"); got != Hidden {
		t.Errorf("a secret gives %s", got)
	}
}
