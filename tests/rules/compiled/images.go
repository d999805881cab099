// pkg/kubelet/images, with its own tests
package images

import (
	"testing"
	"time"

	"k8s.io/kubernetes/pkg/kubelet/container"
	containertest "k8s.io/kubernetes/pkg/kubelet/container/testing"
)

func TestKb(t *testing.T) {
	kbPlay(t, map[string]func(kbCase) kbCase{
		"pinned-images.collect": func(c kbCase) kbCase {
			manager, runtime := newRealImageGCManager(ImageGCPolicy{}, nil)
			runtime.ImageList = []container.Image{{ID: "image", Size: 1, Pinned: c.is("pinned")}}
			if c.is("in_use") {
				pod := &container.Pod{Containers: []*container.Container{{ImageID: "image"}}}
				runtime.AllPodList = []*containertest.FakePod{{Pod: pod}}
			}
			later := time.Now().Add(time.Hour)
			images, err := manager.imagesInEvictionOrder(t.Context(), later)
			kbMust(err)
			_, _, err = manager.freeSpace(t.Context(), 100, later, images)
			kbMust(err)
			return kbCase{"removed": len(runtime.ImageList) == 0}
		},
	})
}
