import pytest

from tests.building import changelog
from tests.serving import GitServer

GATES = """package features

const DockProbes featuregate.Feature = "DockProbes"

var defaultKubernetesFeatureGates = map[featuregate.Feature]featuregate.FeatureSpec{
	DockProbes: {Default: false, PreRelease: featuregate.Beta},
}
"""


class Project:
    """A small Kubernetes whose v1.30.1 has one wrong note."""

    def __init__(self, repo):
        self.repo, self.path, self.notes = repo, repo.path, {}
        files = {f"pkg/dock/{n}.go": f"package dock\n\nfunc F{n}() {{}}\n" for n in range(40)}
        files |= {"pkg/features/kube_features.go": GATES, "docs/unread.png": "never needed"}
        repo.commit(files, tag="v1.30.0")
        self.release("v1.30.1", 101, "The `DockProbes` feature gate graduated to GA.")

    def release(self, name, pr, note):
        self.repo.merge(pr, {f"pkg/dock/pr{pr}.go": f"package dock\n\nfunc Fix{pr}() {{}}\n"})
        self.repo.git("tag", name)
        self.publish(name, pr, note)

    def publish(self, name, pr, note):
        self.notes[name] = {pr: note}
        self.repo.commit({"CHANGELOG/CHANGELOG-1.30.md": changelog(self.notes)})

    def second_night(self):
        self.release("v1.30.2", 102, "The `DockProbes` feature gate is now enabled by default.")


@pytest.fixture
def project(repo):
    return Project(repo)


@pytest.fixture
def server(project):
    with GitServer(project.path) as server:
        yield server
