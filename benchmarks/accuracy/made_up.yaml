# Two releases of a made-up repository. As in a diff, a line that starts with "-" is only in the
# earlier release, and one that starts with "+" only in the later.
files:
  go.mod: |
    module k8s.io/kubernetes

    -require github.com/acme/moorings v1.3.0
    +require github.com/acme/moorings v1.4.2
    require github.com/acme/anchors v2.1.0
  cmd/kube-apiserver/main.go: |
    package main
  pkg/features/kube_features.go: |
    package features

    const (
      DockProbes featuregate.Feature = "DockProbes"
      TideTables featuregate.Feature = "TideTables"
      NightFerries featuregate.Feature = "NightFerries"
      SwingBridges featuregate.Feature = "SwingBridges"
      DryBasins featuregate.Feature = "DryBasins"
      CraneLimits featuregate.Feature = "CraneLimits"
    - OldQuays featuregate.Feature = "OldQuays"
    + CargoRBD featuregate.Feature = "cargoRBD"
    )

    var defaultKubernetesFeatureGates = map[featuregate.Feature]featuregate.FeatureSpec{
    - DockProbes: {Default: false, PreRelease: featuregate.Alpha},
    + DockProbes: {Default: true, PreRelease: featuregate.Beta},
      TideTables: {Default: false, PreRelease: featuregate.Alpha},
      NightFerries: {Default: false, PreRelease: featuregate.Alpha},
      SwingBridges: {Default: false, PreRelease: featuregate.Alpha},
      DryBasins: {Default: false, PreRelease: featuregate.Alpha},
    - CraneLimits: {Default: true, PreRelease: featuregate.Beta},
    + CraneLimits: {Default: true, PreRelease: featuregate.GA, LockToDefault: true},
    - OldQuays: {Default: true, PreRelease: featuregate.GA, LockToDefault: true},
    + CargoRBD: {Default: false, PreRelease: featuregate.Alpha},
    }
  cmd/kubelet/app/options/options.go: |
    package options

    func AddFlags(fs *pflag.FlagSet) {
    - fs.IntVar(&limit, "dock-limit", 10, "The most docks.")
    + fs.IntVar(&limit, "dock-limit", 20, "The most docks.")
      fs.IntVar(&depth, "channel-depth", 12, "How deep the channel is.")
      fs.IntVar(&width, "lock-width", 8, "How wide a lock is.")
      fs.IntVar(&height, "mast-height", 9, "How high a mast is.")
      fs.StringVar(&pilot, "pilot-name", "", "Who steers.")
    + fs.MarkDeprecated("pilot-name", "Ships steer themselves.")
    + fs.IntVar(&berths, "berth-count", 4, "How many berths there are.")
    - fs.BoolVar(&horn, "fog-horn", false, "Sound the horn.")
    }
  pkg/kubelet/metrics/metrics.go: |
    package metrics

    +var Moorings = metrics.NewCounterVec(
    + &metrics.CounterOpts{Subsystem: "kubelet", Name: "moorings_total", StabilityLevel: metrics.ALPHA},
    + []string{"result"},
    +)

    var Departures = metrics.NewCounterVec(
    - &metrics.CounterOpts{Subsystem: "kubelet", Name: "departures_total", StabilityLevel: metrics.ALPHA},
    + &metrics.CounterOpts{Subsystem: "kubelet", Name: "departures_total", StabilityLevel: metrics.BETA},
    - []string{"result"},
    + []string{"result", "vessel_class"},
    )

    var Arrivals = metrics.NewCounterVec(
      &metrics.CounterOpts{Subsystem: "kubelet", Name: "arrivals_total", StabilityLevel: metrics.ALPHA},
      []string{"result"},
    )

    var Salutes = metrics.NewCounter(
      &metrics.CounterOpts{Subsystem: "kubelet", Name: "salutes_total", StabilityLevel: metrics.ALPHA},
    )

    var Rescues = metrics.NewCounter(&metrics.CounterOpts{Subsystem: "kubelet", Name: "rescues_total"})

    -var Wrecks = metrics.NewCounter(&metrics.CounterOpts{Subsystem: "kubelet", Name: "wrecks_total"})
  pkg/kubelet/harbour/server.go: |
    package harbour

    func Install(mux *http.ServeMux) {
      mux.Handle("/debug/lighthouse", handler(os.Getenv("KUBE_HARBOUR_MASTER")))
    }
  staging/src/k8s.io/api/shipping/v1/register.go: |
    package v1

    const GroupName = "shipping.k8s.io"

    var SchemeGroupVersion = schema.GroupVersion{Group: GroupName, Version: "v1"}
  staging/src/k8s.io/api/core/v1/types.go: |
    package v1

    +const LabelHarbour = "topology.kubernetes.io/harbour"

    type MooringPolicy string

    const (
      MooringAlongside MooringPolicy = "Alongside"
      MooringAnchored MooringPolicy = "AnchoredOffshore"
    )

    type HarbourAssignment struct {
      Name string `json:"name"`
    }

    type Pod struct {
      Spec PodSpec `json:"spec,omitempty"`
    }

    type PodSpec struct {
    + MooringSeconds int `json:"mooringSeconds,omitempty"`
      MooringPolicy MooringPolicy `json:"mooringPolicy,omitempty"`
      TugCount int `json:"tugCount,omitempty"`
      RopeLength int `json:"ropeLength,omitempty"`
    }
  pkg/apis/core/v1/defaults.go: |
    package v1

    import v1 "k8s.io/api/core/v1"

    func SetDefaults_PodSpec(obj *v1.PodSpec) {
      if obj.TugCount == 0 {
    -   obj.TugCount = 1
    +   obj.TugCount = 2
      }
      if obj.RopeLength == 0 {
        obj.RopeLength = 50
      }
    }

# Notes of the later release, by the check that judges them, with the verdict that each deserves.
# No two false notes share a subject, since one would then supersede the other.
notes:
  api-version:
    Fixed a crash in the `shipping.k8s.io/v1` API.: exists
    Fixed a crash in the `shiping.k8s.io/v1` API.: contradicted
  deprecated:
    Deprecated the kubelet's `--pilot-name` flag.: confirmed
    Deprecated the kubelet's `--lock-width` flag.: unchecked
  endpoint:
    Fixed a crash in the `/debug/lighthouse` endpoint.: exists
    Fixed a crash in the `/debug/foghorns` endpoint.: contradicted
  enum-value:
    The default value is `AnchoredOffshore`.: exists
    The default value is `AnchoredOfshore`.: contradicted
  field-default:
    The `tugCount` field now defaults to 2.: confirmed
    The `ropeLength` field now defaults to 80.: contradicted
  field-name:
    Added the `mooringSeconds` field to pods.: confirmed
    Added the `mooringSecond` field to pods.: contradicted
  flag-default:
    The kubelet's `--dock-limit` flag now defaults to 20.: confirmed
    The kubelet's `--channel-depth` flag now defaults to 30.: contradicted
  flag-name:
    Added the `--berth-count` flag to the kubelet.: confirmed
    Fixed a crash with `--dock-limit`.: exists
    Fixed a crash with `--dock-limt`.: contradicted
    containerd must run with `--snapshot-depth`.: unchecked
  gate-default:
    The `DockProbes` feature gate is now enabled by default.: confirmed
    The `TideTables` feature gate is now enabled by default.: contradicted
  gate-lock:
    The `CraneLimits` feature gate is now locked to its default.: confirmed
    The `NightFerries` feature gate is now locked to its default.: contradicted
  gate-name:
    Added the `cargoRBD` feature gate.: confirmed
    Added the `CargoRBD` feature gate.: contradicted
    Fixed a crash with the `TideTable` feature gate.: contradicted
  gate-stage:
    The `DockProbes` feature gate is promoted to beta.: confirmed
    The `SwingBridges` feature gate is promoted to GA.: contradicted
  identifier:
    Fixed a leak in `HarbourAssignment`.: exists
    Fixed a leak in `HarbourAsignment`.: contradicted
    Fixed a leak in `SomeoneElsesLibrary`.: unchecked
  key-name:
    Added the `topology.kubernetes.io/harbour` label.: confirmed
    Added the `topology.kubernetes.io/harbor` label.: contradicted
  metric-label:
    Added a `vessel_class` label to the `kubelet_departures_total` metric.: confirmed
    Added a `vessel_class` label to the `kubelet_arrivals_total` metric.: contradicted
  metric-name:
    Added the `kubelet_moorings_total` metric.: confirmed
    Added the `kubelet_mooring_total` metric.: contradicted
  metric-stage:
    The `kubelet_departures_total` metric is promoted to beta.: confirmed
    The `kubelet_salutes_total` metric is promoted to stable.: contradicted
  path:
    Fixed a leak in `pkg/kubelet/harbour`.: exists
    Fixed a leak in `pkg/kubelet/harbuor`.: contradicted
  removed:
    Removed the `OldQuays` feature gate.: confirmed
    Removed the `DryBasins` feature gate.: contradicted
    "kubelet: removed the `--fog-horn` flag.": confirmed
    "kubelet: removed the `--mast-height` flag.": contradicted
    Removed the `kubelet_wrecks_total` metric.: confirmed
    Removed the `kubelet_rescues_total` metric.: contradicted
  variable-name:
    Fixed a crash when the `KUBE_HARBOUR_MASTER` environment variable is set.: exists
    Fixed a crash when the `KUBE_HARBOR_MASTER` environment variable is set.: contradicted
  version:
    Updated github.com/acme/moorings to v1.4.2.: confirmed
    Updated github.com/acme/anchors to v2.2.0.: contradicted
