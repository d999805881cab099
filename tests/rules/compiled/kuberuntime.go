// pkg/kubelet/kuberuntime
package kuberuntime

import (
	"testing"

	apitest "k8s.io/cri-api/pkg/apis/testing"
)

func TestKb(t *testing.T) {
	kbPlay(t, map[string]func(kbCase) kbCase{
		"pinned-images.listimages": func(c kbCase) kbCase {
			service := apitest.NewFakeImageService()
			service.SetFakeImagePinned("image", c.is("cri_pinned"))
			service.SetFakeImages([]string{"image"})
			images, err := (&kubeGenericRuntimeManager{imageService: service}).ListImages(t.Context())
			kbMust(err)
			return kbCase{"kubelet_pinned": images[0].Pinned}
		},
	})
}
