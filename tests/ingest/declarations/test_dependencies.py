import pytest

GO_MOD = """module k8s.io/kubernetes

go 1.20

require example.org/single v1.0.0

require (
	example.org/plain v0.3.0 // indirect
	example.org/pinned v0.9.0
	k8s.io/api v0.0.0
)

exclude (
	example.org/plain v0.2.0
)

exclude example.org/single v0.1.0

replace (
	example.org/pinned => example.org/fork v0.8.1 // held back
	k8s.io/api => ./staging/src/k8s.io/api
)
"""
PINNED = """dependencies:
  - name: "etcd"
    version: 3.5.10
  - name: "golang: upstream version"
    version: 1.20 # not the number 1.2
  - name: "registry.k8s.io/pause: dependents"
    version: "3.9"
"""
GODEPS = """{"Deps": [
  {"ImportPath": "example.org/tagged", "Comment": "v1.2.0", "Rev": "abc123"},
  {"ImportPath": "example.org/bare",
   "Rev": "def456"}
]}"""


@pytest.mark.parametrize(
    ("path", "content", "expected"),
    [
        (
            "go.mod",
            GO_MOD,
            [
                ("example.org/single", "v1.0.0", 5),
                ("example.org/plain", "v0.3.0", 8),
                ("example.org/pinned", "v0.8.1", 20),
            ],
        ),
        (
            "build/dependencies.yaml",
            PINNED,
            [("etcd", "3.5.10", 3), ("go", "1.20", 5), ("registry.k8s.io/pause", "3.9", 7)],
        ),
        (
            "Godeps/Godeps.json",
            GODEPS,
            [("example.org/tagged", "v1.2.0", 2), ("example.org/bare", "def456", 4)],
        ),
        (".go-version", "1.22rc2\n", [("go", "1.22rc2", 1)]),
        ("build/build-image/cross/VERSION", "v1.9.3-1\n", [("go", "1.9.3", 1)]),
        ("build/build-image/cross/VERSION", "v1.30.0-go1.22.2-slim.0\n", [("go", "1.22.2", 1)]),
        ("hack/lib/golang.sh", "#\n  minimum_go_version=go1.21\n", [("go minimum", "1.21", 2)]),
        ("hack/lib/etcd.sh", "ETCD_VERSION=${ETCD_VERSION:-3.2.24}\n", [("etcd", "3.2.24", 1)]),
        (
            "cmd/kubeadm/app/constants/constants.go",
            'const (\n\tMinExternalEtcdVersion = "3.2.18"\n\tDefaultEtcdVersion = "3.4.3-0"\n)\n',
            [("etcd", "3.4.3", 3)],
        ),
        ("tools/go.mod", GO_MOD, []),
    ],
)
def test_versions(declare, path, content, expected):
    found = declare({path: content}).dependencies
    assert [(d.name, d.version, d.place.line) for d in found] == expected
