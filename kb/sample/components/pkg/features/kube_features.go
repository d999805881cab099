// Package features declares the sample's feature gates.
package features

import "k8s.io/component-base/featuregate"

const (
	// Lets a restarted kubelet take over the probe results of the one before.
	ProbeHandoff featuregate.Feature = "ProbeHandoff"

	// Slows image pulls while the node's disk is busy.
	ImagePullPacing featuregate.Feature = "ImagePullPacing"

	// Publishes the serving and terminating conditions of endpoints.
	EndpointSliceTerminatingCondition featuregate.Feature = "EndpointSliceTerminatingCondition"
)

var defaultKubernetesFeatureGates = map[featuregate.Feature]featuregate.FeatureSpec{
	ProbeHandoff: {Default: true, PreRelease: featuregate.Beta},

	ImagePullPacing: {Default: false, PreRelease: featuregate.Alpha},

	EndpointSliceTerminatingCondition: {Default: true, PreRelease: featuregate.Beta},
}
