// Package core holds the API server's own form of the core API.
package core

import v1 "k8s.io/api/core/v1"

// The sample has only one version of the API, so the two forms are the same.
type (
	Pod          = v1.Pod
	PodCondition = v1.PodCondition
)
