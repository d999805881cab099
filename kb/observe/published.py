"""The binaries that Kubernetes publishes, as in ADDRESS/v1.28.7/bin/linux/amd64/kubectl."""

import hashlib
import platform
from collections.abc import Sequence
from pathlib import Path

import requests

from ingest.git.address import Address
from ingest.runtime import Reporter

ADDRESS = "https://dl.k8s.io/release"

_ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}
_CHUNK = 2**20
_SILENT_SECONDS = 60


class DownloadError(Exception):
    """A program cannot be fetched whole."""


def download(
    address: str, release: str, names: Sequence[str], prefix: Path, reporter: Reporter
) -> None:
    """Put the programs into `prefix/bin`. None is executable until its SHA-256 agrees."""
    if platform.system() != "Linux":
        raise DownloadError("Kubernetes publishes its control plane for Linux alone")
    architecture = _ARCHITECTURES.get(platform.machine(), platform.machine())
    (prefix / "bin").mkdir(parents=True, exist_ok=True)
    for name in names:
        url = f"{address.rstrip('/')}/{release}/bin/linux/{architecture}/{name}"
        try:
            _download(url, prefix / "bin" / name, reporter)
        except requests.RequestException as error:
            cause = type(error).__name__
            raise DownloadError(f"{Address(url).public} cannot be fetched ({cause})") from None


def _download(url: str, file: Path, reporter: Reporter) -> None:
    with _get(f"{url}.sha256") as response:
        expected = response.text.lower().split()[:1]
    checksum = hashlib.sha256()
    with _get(url) as response, file.open("wb") as output:
        chunks = -(-int(response.headers.get("Content-Length", 0)) // _CHUNK)
        for chunk in reporter.track(response.iter_content(_CHUNK), file.name, chunks):
            checksum.update(chunk)
            output.write(chunk)
    if [checksum.hexdigest()] != expected:
        raise DownloadError(f"{Address(url).public} does not have its published SHA-256")
    file.chmod(0o755)


def _get(url: str) -> requests.Response:
    response = requests.get(url, stream=True, timeout=_SILENT_SECONDS)
    if not response.ok:
        response.close()
        raise DownloadError(
            f"{Address(url).public} answers {response.status_code} {response.reason}"
        )
    return response
