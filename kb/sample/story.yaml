# The sample's history, oldest first. source/ and components/ hold the code after the last change;
# the first commit is that code with every edit undone. changelogs/ holds the notes.

# ---- 1.22

- type: change
  pr: 101
  title: Add the ProbeHandoff gate
  edits:
    - path: &gates pkg/features/kube_features.go
      before: "const (\n"
      after: |
        const (
        	// Lets a restarted kubelet take over the probe results of the one before.
        	ProbeHandoff featuregate.Feature = "ProbeHandoff"
    - path: *gates
      before: "FeatureSpec{\n"
      after: "FeatureSpec{\n\tProbeHandoff: {Default: false, PreRelease: featuregate.Alpha},\n"

- type: change
  pr: 102
  title: Let operators limit the restart delay
  edits:
    - path: &flags cmd/kubelet/app/options/options.go
      before: "FlagSet) {\n"
      after: |
        FlagSet) {
        	fs.IntVar(&f.RestartDelayLimit, "restart-delay-limit", 300, "Longest wait before a restart, in seconds.")

- {type: release, name: v1.22.0, branch: release-1.22}

# ---- 1.23

- type: change
  pr: 110
  title: Promote ProbeHandoff to beta
  edits:
    - path: *gates
      before: "ProbeHandoff: {Default: false, PreRelease: featuregate.Alpha}"
      after: "ProbeHandoff: {Default: true, PreRelease: featuregate.Beta}"

# The collector respects the mark, but nothing sets it until #123.
- type: change
  pr: 111
  title: Keep pinned images
  edits:
    - path: &collector pkg/kubelet/images/image_gc_manager.go
      before: "image.Size}\n"
      after: "image.Size}\n\t\trecord.pinned = image.Pinned\n"
    - {path: *collector, before: "if record.used {", after: "if record.used || record.pinned {"}

# The regression that #140 mends.
- type: change
  pr: 112
  title: Tidy the shutdown of pods
  edits:
    - path: &kubelet pkg/kubelet/kubelet.go
      before: &probes-go-last "\
        \tkl.probeManager.StopLivenessAndStartup(pod)\n\
        \tif err := kl.killPod(pod, gracePeriod); err != nil {\n\t\treturn err\n\t}\n\
        \tkl.probeManager.RemovePod(pod)\n\
        \treturn nil\n"
      after: &probes-go-first "\
        \tkl.probeManager.RemovePod(pod)\n\
        \treturn kl.killPod(pod, gracePeriod)\n"

- type: change
  pr: 113
  title: Pull several images at once
  edits:
    - path: *flags
      before: "in seconds.\")\n"
      after: |
        in seconds.")
        	fs.IntVar(&f.ParallelPulls, "max-parallel-pulls", 4, "How many images to pull at once.")

# Reverted before the release, and still in its notes.
- type: change
  pr: 114
  title: Keep more log files
  edits:
    - {path: &rotation pkg/kubelet/logs/rotation.go, before: keptFiles = 5, after: keptFiles = 20}

- {type: change, pr: 115, title: Revert "Keep more log files", reverts: 114}

- type: change
  pr: 116
  title: Document the conditions of endpoints
  edits:
    - path: *gates
      before: // Publishes more conditions of endpoints.
      after: // Publishes the serving and terminating conditions of endpoints.

- {type: release, name: v1.23.0, branch: release-1.23}

# ---- 1.24

- type: change
  pr: 120
  title: Add the ImagePullPacing gate
  edits:
    - path: *gates
      before: "= \"ProbeHandoff\"\n"
      after: |
        = "ProbeHandoff"

        	// Slows image pulls while the node's disk is busy.
        	ImagePullPacing featuregate.Feature = "ImagePullPacing"
    - path: *gates
      before: "ProbeHandoff: {Default: true, PreRelease: featuregate.Beta},\n"
      after: |
        ProbeHandoff: {Default: true, PreRelease: featuregate.Beta},

        	ImagePullPacing: {Default: false, PreRelease: featuregate.Alpha},

- type: change
  pr: 121
  title: Count retried image pulls
  edits:
    - path: pkg/kubelet/metrics/metrics.go
      before: "})\n"
      after: |
        })

        // PullRetries counts the image pulls that were tried again.
        var PullRetries = metrics.NewCounterVec(&metrics.CounterOpts{
        	Subsystem:      KubeletSubsystem,
        	Name:           "image_pull_retries_total",
        	Help:           "Image pulls that were tried again.",
        	StabilityLevel: metrics.ALPHA,
        }, []string{"registry"})

- type: change
  pr: 122
  title: Remove --legacy-log-links
  edits:
    - path: *flags
      before: |
        at once.")
        	fs.Bool("legacy-log-links", true, "Also link logs under their old names.")
      after: "at once.\")\n"

- type: change
  pr: 123
  title: Pass on the runtime's pinned field
  edits:
    - path: pkg/kubelet/kuberuntime/kuberuntime_image.go
      before: "image.Bytes\n"
      after: "image.Bytes\n\t\timages[i].Pinned = image.Pinned\n"

- type: change
  pr: 124
  title: Wait ten seconds before the first restart
  edits:
    - path: &delay pkg/kubelet/restart/delay.go
      before: firstDelay = 10000 * time.Millisecond
      after: firstDelay = 10 * time.Second

- {type: release, name: v1.24.0, branch: release-1.24}

# ---- The first patch releases

- type: change
  pr: 130
  title: Keep terminal pods out of endpoints
  edits:
    - path: pkg/controller/util/endpoint/controller_utils.go
      before: if podutil.IsPodTerminal(pod) && !includeTerminating {
      after: if podutil.IsPodTerminal(pod) {
    - path: pkg/controller/util/endpoint/controller_utils_test.go
- {type: pick, pr: 131, of: 130, branch: release-1.24}
- {type: pick, pr: 132, of: 130, branch: release-1.23}
- {type: pick, pr: 133, of: 130, branch: release-1.22}

- type: change
  pr: 140
  title: Probe readiness until the pod has stopped
  edits:
    - {path: *kubelet, before: *probes-go-first, after: *probes-go-last}
- {type: pick, pr: 141, of: 140, branch: release-1.24}
- {type: pick, pr: 142, of: 140, branch: release-1.23}

- {type: release, name: v1.22.1, branch: release-1.22}
- {type: release, name: v1.23.1, branch: release-1.23}
- {type: release, name: v1.24.1, branch: release-1.24}

# ---- The second patch releases

# One test fails and then passes, the other passes both times. Nobody picks it to 1.23.
- type: change
  pr: 150
  title: Stop the restart delay from overflowing
  edits:
    - {path: *delay, before: i < crashes;, after: i < crashes && delay < limit;}
    - {path: &delay-test pkg/kubelet/restart/delay_test.go, before: "20, 40}", after: "20, 40, 60}"}
    - path: *delay-test
      before: "crashes, got)\n\t\t}\n\t}\n}\n"
      after: |
        crashes, got)
        		}
        	}
        }

        func TestDelayAfterManyCrashes(t *testing.T) {
        	if got := Delay(100, time.Minute); got != time.Minute {
        		t.Errorf("waited %v, want the limit", got)
        	}
        }
- {type: pick, pr: 151, of: 150, branch: release-1.24}
- {type: pick, pr: 153, of: 150, branch: release-1.22}

# Its test names a variable that the fix adds, so it does not compile before.
- type: change
  pr: 160
  title: Refuse log names that leave the log folder
  edits:
    - path: &log-path pkg/kubelet/logs/path.go
      before: "import \"path\"\n"
      after: |
        import (
        	"errors"
        	"path"
        )

        // ErrOutside is returned for a name that leaves the log folder.
        var ErrOutside = errors.New("log name leaves the log folder")
    - path: *log-path
      before: "error) {\n\treturn path.Join(\"/var/log/pods\", name), nil\n}\n"
      after: |
        error) {
        	if escapes(name) {
        		return "", ErrOutside
        	}
        	return path.Join("/var/log/pods", name), nil
        }

        func escapes(name string) bool {
        	return name == ".." || path.Base(name) != name
        }
    - path: pkg/kubelet/logs/path_test.go
- {type: pick, pr: 161, of: 160, branch: release-1.24}
- {type: pick, pr: 162, of: 160, branch: release-1.23}
- {type: pick, pr: 163, of: 160, branch: release-1.22}

# Shipped in a patch release with no note.
- type: change
  pr: 170
  title: Never count a negative surplus of log files
  edits:
    - path: *rotation
      before: "int {\n"
      after: "int {\n\tif files < keptFiles {\n\t\treturn 0\n\t}\n"
- {type: pick, pr: 171, of: 170, branch: release-1.24}

- {type: release, name: v1.22.2, branch: release-1.22}
- {type: release, name: v1.23.2, branch: release-1.23}
- {type: release, name: v1.24.2, branch: release-1.24}
- {type: release, name: v1.25.0-alpha.1, branch: master}
