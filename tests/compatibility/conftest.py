import lzma
import zipfile
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parent.with_name("fixtures")
FORMAT_1 = FIXTURES / "format-1"
RELEASED = FIXTURES / "release-0.1.0"


def unpacked(fixture, folder):
    (folder / "kb.sqlite").write_bytes(lzma.decompress((fixture / "kb.sqlite.xz").read_bytes()))
    return folder


@pytest.fixture
def released(tmp_path):
    """The sample's knowledge base as 0.1.0 wrote it, with that release's rule files in rules/."""
    with zipfile.ZipFile(RELEASED / "rules.zip") as rules:
        rules.extractall(tmp_path / "rules")
    return unpacked(RELEASED, tmp_path)
