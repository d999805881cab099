import shutil
import sqlite3
from contextlib import closing

import pytest

import kb


@pytest.fixture
def file(sample_folder, tmp_path):
    return shutil.copy(sample_folder / "kb.sqlite", tmp_path / "kb.sqlite")


def test_the_file_or_its_folder_opens(file):
    assert kb.load(file).findings() == kb.load(file.parent).findings() != []


def test_a_folder_with_odd_characters_opens(file, tmp_path):
    folder = tmp_path / "a b?#%41"
    folder.mkdir()
    file.rename(folder / "kb.sqlite")
    assert kb.load(folder).about.sample


def test_a_newer_format_is_refused(file):
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(kb.InputError, match=r"format 99, newer .* Upgrade kb"):
        kb.load(file)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file.unlink(), "holds no knowledge base"),
        (lambda file: file.write_bytes(b""), "is no knowledge base"),
        (lambda file: file.write_text("not a database " * 100), "cannot be read"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "cannot be read"),
    ],
)
def test_a_spoilt_file_gives_a_clear_error(file, spoil, message):
    spoil(file)
    with pytest.raises(kb.InputError, match=message):
        kb.load(file.parent).findings()


def test_an_open_base_outlives_the_replacement_of_its_file(file):
    base = kb.load(file)
    file.unlink()
    assert base.trace(130).backports
