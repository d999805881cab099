"""The values that an option chooses from, where a program refuses any other."""

import re
from dataclasses import dataclass

from ingest.declarations.index import Index
from ingest.declarations.records import Place

# For each option: the packages that name its values, and the names of their constants.
_OPTIONS = {
    "authorization mode": (r"pkg/kubeapiserver/authorizer/modes", r"Mode\w+"),
    "cloud provider": (
        r"(?:staging/src/k8s\.io/legacy-cloud-providers|pkg/cloudprovider/providers)/\w+",
        r"(?:Cloud)?ProviderName",
    ),
    "proxy mode": (r"pkg/proxy/apis/(?:kubeproxy)?config", r"ProxyMode\w+"),
    "scheduler plugin": (r"pkg/scheduler/framework/plugins/\w+", r"\w*Name"),
}


@dataclass(frozen=True, slots=True)
class Choice:
    option: str
    """Such as `proxy mode`."""
    value: str
    place: Place


def read_choices(index: Index) -> list[Choice]:
    """The choices of the tree at which the index stands."""
    return [
        Choice(option, constant.value, constant.place)
        for option, (packages, names) in _OPTIONS.items()
        for folder in sorted(filter(re.compile(packages).fullmatch, index.packages))
        for constant in index.packages[folder].constants
        if re.fullmatch(names, constant.go_name)
    ]
