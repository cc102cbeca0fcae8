package demo

import (
	"path/filepath"
	"time"

	"plumbline/data/git"
)

const repositoryFolder = "code"

// chores are the titles of the commits that change nothing's speed, by the file that each changes.
var chores = []struct{ path, title string }{
	{"docs/serving.md", "Describe the new sampling options"},
	{"core/scheduler.py", "Log the queue's length"},
	{"requirements.txt", "Update the tokenizer library"},
	{"core/cache.py", "Free blocks in the order of use"},
	{"tests/test_api.py", "Test streaming with an empty prompt"},
	{"core/api.py", "Validate the voice's name"},
	{"ci/nightly.yml", "Keep the server's log"},
}

var teams = []string{"Speech team", "Serving team", "Image team"}

// commitsBefore returns the commits of the day that ends with a night's build.
func commitsBefore(night int) []git.NewCommit {
	var commits []git.NewCommit
	add := func(path, title string) {
		commits = append(commits, git.NewCommit{
			Title:  title,
			Author: teams[(night+len(commits))%len(teams)],
			Time:   timeOf(night).Add(time.Duration(len(commits)-10) * time.Hour),
			Path:   path,
		})
	}
	for i := range 2 + night%2 + night%3 {
		chore := chores[(3*night+i)%len(chores)]
		add(chore.path, chore.title)
		for _, s := range scenarios {
			for _, step := range s.steps {
				if i == 0 && step.night == night && step.commit != "" {
					add(s.folder()+"/model.py", step.commit)
				}
			}
		}
	}
	return commits
}

// writeRepository makes the synthetic repository that the nights measured, and returns the commit of each night.
// Without git it returns none, and the demo has no suspects.
func writeRepository(dir string) map[int]string {
	var commits []git.NewCommit
	lastOf := map[int]int{}
	for night := nights - 1; night >= 0; night-- {
		commits = append(commits, commitsBefore(night)...)
		lastOf[night] = len(commits) - 1
	}
	hashes, err := git.Create(filepath.Join(dir, repositoryFolder), commits)
	if err != nil {
		return nil
	}
	measured := map[int]string{}
	for night, last := range lastOf {
		measured[night] = hashes[last]
	}
	return measured
}
