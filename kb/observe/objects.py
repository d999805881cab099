"""What kb writes in the place of a kubelet: a node, its pods and their status."""

from kb.observe.api import Json
from kb.rules.live import PodStep

NODE: Json = {
    "kind": "Node",
    "metadata": {"name": "node"},
    "status": {"conditions": [{"type": "Ready", "status": "True"}]},
}


def pod_object(pod: PodStep) -> Json:
    """Its finalizer keeps it readable whoever deletes it."""
    metadata = {"name": pod.name, "labels": pod.labels, "finalizers": ["example.com/keep"]}
    spec = {"nodeName": "node", "containers": [{"name": "main", "image": "never-pulled"}]}
    return {"kind": "Pod", "metadata": metadata, "spec": spec | pod.spec}


def pod_status(pod: PodStep, number: int) -> Json:
    ready = {"type": "Ready", "status": "True" if pod.ready else "False"}
    address = f"10.0.0.{number}"
    addresses = {"podIP": address, "podIPs": [{"ip": address}]} if pod.has_ip else {}
    return {"status": {"phase": pod.phase, "conditions": [ready], **addresses}}
