// Package images frees disk space by removing images.
package images

import (
	"time"

	"k8s.io/kubernetes/pkg/kubelet/container"
)

type imageRecord struct {
	size         int64
	used, pinned bool
}

type realImageGCManager struct {
	runtime      container.Runtime
	imageRecords map[string]*imageRecord
}

// detectImages brings the records up to date.
func (im *realImageGCManager) detectImages() error {
	images, err := im.runtime.ListImages()
	if err != nil {
		return err
	}
	for _, image := range images {
		record := &imageRecord{size: image.Size}
		record.pinned = image.Pinned
		im.imageRecords[image.ID] = record
	}
	pods, err := im.runtime.GetPods(true)
	for _, pod := range pods {
		for _, running := range pod.Containers {
			if record, found := im.imageRecords[running.ImageID]; found {
				record.used = true
			}
		}
	}
	return err
}

// freeSpace removes images until it has freed the wanted bytes, and says how many it freed.
func (im *realImageGCManager) freeSpace(wanted int64, _ time.Time) (freed int64, err error) {
	if err := im.detectImages(); err != nil {
		return 0, err
	}
	for id, record := range im.imageRecords {
		if record.used || record.pinned {
			continue
		}
		if freed < wanted && im.runtime.RemoveImage(id) == nil {
			freed += record.size
			delete(im.imageRecords, id)
		}
	}
	return freed, nil
}
