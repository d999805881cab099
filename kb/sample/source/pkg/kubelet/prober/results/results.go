// Package results remembers how each container's last probe went.
package results

import kubecontainer "k8s.io/kubernetes/pkg/kubelet/container"

// Result is a probe's outcome.
type Result int

const (
	Failure Result = iota
	Success
)

// Manager holds the results of one kind of probe.
type Manager interface {
	Get(kubecontainer.ContainerID) (Result, bool)
	Set(kubecontainer.ContainerID, Result)
}
