// What the drivers share. Each package gets a copy of this under its own name.
package PACKAGE

import (
	"context"
	"encoding/json"
	"os"
	"reflect"
	"testing"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/klog/v2"
)

type kbCase map[string]any

func (c kbCase) is(name string) bool      { return c[name] == true }
func (c kbCase) number(name string) int32 { n, _ := c[name].(float64); return int32(n) }
func (c kbCase) text(name, otherwise string) string {
	if text, ok := c[name].(string); ok {
		return text
	}
	return otherwise
}

func (c kbCase) deletion() *metav1.Time {
	if now := metav1.Now(); c.is("deleting") {
		return &now
	}
	return nil
}

func (c kbCase) pod() *v1.Pod {
	pod := &v1.Pod{}
	pod.Namespace, pod.Name, pod.Labels = "default", "web", map[string]string{"app": "web"}
	pod.DeletionTimestamp = c.deletion()
	pod.Spec.RestartPolicy = v1.RestartPolicy(c.text("restart_policy", "Always"))
	pod.Status.Phase = v1.PodPhase(c.text("phase", "Running"))
	hasIP := c["has_ip"] != false
	if hasIP && c["has_pod_ip"] != false {
		pod.Status.PodIP = "10.0.0.1"
	}
	if hasIP && c["has_pod_ips"] != false {
		pod.Status.PodIPs = []v1.PodIP{{IP: "10.0.0.1"}}
	}
	if c.is("pod_ready") {
		pod.Status.Conditions = []v1.PodCondition{{Type: "Ready", Status: "True"}}
	}
	return pod
}

func (c kbCase) service() *v1.Service {
	service := &v1.Service{}
	service.Namespace, service.Name = "default", "web"
	service.Spec.ClusterIP, service.Spec.Selector = "None", map[string]string{"app": "web"}
	service.Spec.IPFamilies = []v1.IPFamily{"IPv4"}
	service.Spec.PublishNotReadyAddresses = c.is("publish_not_ready")
	return service
}

// kbPlay answers the inputs of each of its parts, which are in the folder KB_CASES.
func kbPlay(t *testing.T, parts map[string]func(kbCase) kbCase) {
	for part, run := range parts {
		file := os.Getenv("KB_CASES") + "/" + part
		var cases []kbCase
		inputs, err := os.ReadFile(file + ".inputs")
		kbMust(err)
		kbMust(json.Unmarshal(inputs, &cases))
		for index := range cases {
			cases[index] = run(cases[index])
		}
		results, err := json.Marshal(cases)
		kbMust(err)
		kbMust(os.WriteFile(file+".results", results, 0o644))
	}
}

// kbCall passes a logger first if the function takes one, as it may in later releases.
func kbCall(function any, arguments ...any) {
	called := reflect.ValueOf(function)
	if called.Type().NumIn() > len(arguments) {
		arguments = append([]any{klog.FromContext(context.Background())}, arguments...)
	}
	var values []reflect.Value
	for _, argument := range arguments {
		values = append(values, reflect.ValueOf(argument))
	}
	called.Call(values)
}

func kbMust(err error) {
	if err != nil {
		panic(err)
	}
}
