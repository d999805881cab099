"""What kb knows of Kubernetes and its neighbours. No note, PR or single name is excused here."""

COMPONENTS = (
    "kubeadm",
    "kubectl",
    "kubelet",
    "kube-apiserver",
    "kube-controller-manager",
    "cloud-controller-manager",
    "kube-proxy",
    "kube-scheduler",
)

# Each subcommand of these has flags of its own.
MULTI_COMMAND = ("kubeadm", "kubectl")

# Programs and services whose own flags, metrics and settings turn up in Kubernetes' notes.
OTHER_PROJECTS = (
    *("docker", "dockerd", "containerd", "cri-o", "crictl", "runc", "rkt", "podman", "cadvisor"),
    *("etcd", "etcdctl", "coredns", "kube-dns", "dnsmasq", "calico", "cni", "istio", "nginx"),
    *("iptables", "ip6tables", "nft", "ipset", "conntrack", "systemd", "sysctl", "kernel", "mount"),
    *("klog", "glog", "ginkgo", "golang", "godebug", "bazel", "kustomize", "helm", "git", "curl"),
    *("fluentd", "heapster", "stackdriver", "metrics-server", "autoscaler", "dashboard", "addon"),
    *("node-problem-detector", "glbc", "gcloud", "juju", "charm", "powershell", "sidecar"),
    *("kubefed", "minikube", "kops"),
)

# Metrics that vendored libraries and neighbouring programs register.
OTHER_METRIC_PREFIXES = ("container_", "machine_", "go_", "process_", "grpc_", "coredns_")

# Prometheus publishes a histogram or summary as several series.
SERIES_SUFFIXES = ("_bucket", "_count", "_sum")

# Endpoints whose whole path stands in the code, unlike those of the API or of health checks.
LITERAL_ENDPOINTS = ("debug/", "metrics/")

SOURCE_FOLDERS = ("api", "build", "cluster", "cmd", "hack", "pkg", "plugin", "staging", "test")

# node.kubernetes.io, events.k8s.io
KUBERNETES_DOMAIN = r"(?:[A-Za-z0-9-]+\.)*(?:k8s|[Kk]ubernetes)\.io"

# One step of a path into an object: `hostname`, `Ports[*]`
PATH_STEP = r"[A-Za-z]\w*(?:\[[*\w]?\])?"

# The fields with which a path into an API object starts.
FIELD_ROOTS = ("spec", "status", "metadata")

# What notes call a dependency, and its names in go.mod or build/dependencies.yaml.
DEPENDENCY_NAMES = {
    "go": ("go",),
    "golang": ("go",),
    "minimum go": ("go minimum",),
    "etcd": ("etcd", "etcd-image"),
    "etcd server": ("etcd", "etcd-image"),
    "etcd client": ("go.etcd.io/etcd/client/v3",),
    "coredns": ("coredns-kubeadm", "coredns-kube-up"),
    "cri-tools": ("crictl",),
    "cni plugins": ("cni",),
    "kustomize": ("sigs.k8s.io/kustomize/kustomize/v4", "sigs.k8s.io/kustomize/kustomize/v5"),
    "konnectivity-client": ("sigs.k8s.io/apiserver-network-proxy/konnectivity-client",),
}
