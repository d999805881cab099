"""conda-forge's builds, installed with py-rattler. It is slow to import, so each function does."""

import asyncio
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ingest.releases import canonical, in_order
from kb.model.value import shorten

CHANNEL = "conda-forge"
SERVER = "kubernetes-server"
"""The package of the control plane. It depends on those of the kubelet and kubectl."""

_INDEX = ".index"


class ChannelError(Exception):
    """The channel cannot be read, or a package cannot be installed from it."""


def built_releases(channel: str, folder: Path) -> tuple[str, ...]:
    """The releases that the channel has for this kind of machine."""
    import rattler

    with _named_errors():
        gateway = rattler.Gateway(cache_dir=folder / _INDEX)
        query = gateway.query([channel], [rattler.Subdir.current()], [SERVER], recursive=False)
        versions = (str(record.version) for found in asyncio.run(query) for record in found)
        return in_order(filter(None, map(canonical, versions)))


def install(package: str, channel: str, prefix: Path) -> None:
    import rattler

    packages = prefix.parent / ".packages"
    with _named_errors():
        solving = rattler.solve(
            [channel],
            [package],
            gateway=rattler.Gateway(cache_dir=prefix.parent / _INDEX),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        installing = rattler.install(
            asyncio.run(solving),
            prefix,
            cache_dir=packages,
            execute_link_scripts=False,
            show_progress=sys.stderr.isatty(),
        )
        asyncio.run(installing)
    shutil.rmtree(packages, ignore_errors=True)  # the prefix has its own copies


@contextmanager
def _named_errors() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # py-rattler's errors have no common base
        raise ChannelError(f"the conda channel failed ({shorten(str(error), 200)})") from None
