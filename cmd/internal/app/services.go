// Package app holds the use cases, as a few small services. Each use case is written once and returns a typed
// outcome, which the commands and the screen only show.
package app

// Services are the use cases of one project.
type Services struct {
	Planning  Planning
	Reviews   Reviews
	Incidents Incidents
	Gate      Gate
	Bisector  Bisector
	Measuring Measuring
	Audits    Audits
	Recorder  Recorder
	Fetcher   Fetcher
	Sharing   Sharing
	Setup     Setup
	Warnings  Warnings
	Renames   Renames
}

// New wires the services. They read the project at each call, so it may be filled in afterwards.
func New(project *Project) Services {
	planning := Planning{project: project}
	reviews := Reviews{project: project, planning: planning}
	incidents := Incidents{project: project, planning: planning, reviews: reviews}
	return Services{
		Planning:  planning,
		Reviews:   reviews,
		Incidents: incidents,
		Gate:      Gate{project: project, incidents: incidents},
		Bisector:  Bisector{project: project, incidents: incidents},
		Measuring: Measuring{project: project, planning: planning},
		Audits:    Audits{project: project, reviews: reviews},
		Recorder:  Recorder{project: project},
		Fetcher:   Fetcher{project: project},
		Sharing:   Sharing{project: project},
		Setup:     Setup{project: project},
		Warnings:  Warnings{project: project},
		Renames:   Renames{project: project},
	}
}
