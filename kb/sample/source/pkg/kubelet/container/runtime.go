// Package container is the kubelet's view of the container runtime.
package container

// ContainerID names a container in its runtime.
type ContainerID struct{ ID string }

// ParseContainerID reads the id in a container's status.
func ParseContainerID(id string) ContainerID { return ContainerID{id} }

// Container is a container that the runtime has created.
type Container struct{ ImageID string }

// Pod is a group of such containers.
type Pod struct{ Containers []*Container }

// PodStatus is what the runtime knows of a pod.
type PodStatus struct{ IPs []string }

// Image is an image on the node's disk.
type Image struct {
	ID     string
	Size   int64
	Pinned bool
}

// Runtime starts containers and stores their images.
type Runtime interface {
	GetPods(all bool) ([]*Pod, error)
	ListImages() ([]Image, error)
	RemoveImage(id string) error
}
