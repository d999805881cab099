// Package policy holds the API server's own form of the policy API.
package policy

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Eviction asks for the pod of the same name to be removed.
type Eviction struct{ metav1.ObjectMeta }
