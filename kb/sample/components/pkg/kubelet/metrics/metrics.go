// Package metrics declares the metrics of the sample's kubelet.
package metrics

import "k8s.io/component-base/metrics"

const KubeletSubsystem = "kubelet"

// RestartDelay observes the waits before restarts.
var RestartDelay = metrics.NewHistogram(&metrics.HistogramOpts{
	Subsystem:      KubeletSubsystem,
	Name:           "restart_delay_seconds",
	Help:           "Wait before a container restarts.",
	StabilityLevel: metrics.ALPHA,
})

// PullRetries counts the image pulls that were tried again.
var PullRetries = metrics.NewCounterVec(&metrics.CounterOpts{
	Subsystem:      KubeletSubsystem,
	Name:           "image_pull_retries_total",
	Help:           "Image pulls that were tried again.",
	StabilityLevel: metrics.ALPHA,
}, []string{"registry"})
