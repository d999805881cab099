import os
from dataclasses import replace

import pytest

from ingest.git.repository import Repository
from kb.build.fingerprint import fingerprint
from kb.build.inputs import Inputs


def test_it_follows_the_repository(project):
    def current(**options):
        return fingerprint(Inputs(Repository(project.path), **options))

    seen = [current()]
    assert current() == seen[0]
    project.repo.git("tag", "v1.30.2")
    seen += [current(), current(since="1.30"), current(refs={"v1.31.0": "master"})]
    project.repo.commit({})
    seen.append(current())
    assert len(set(seen)) == len(seen)


@pytest.mark.parametrize("field", ["notes", "documents", "rules", "replays"])
def test_it_follows_each_kind_of_file(tmp_path, field):
    inputs, seen = replace(Inputs(), **{field: (tmp_path,)}), set()
    for name, text in [("a.md", "one"), ("a.md", "two"), ("b.yaml", ""), ("c.json", "")]:
        (tmp_path / name).write_text(text)
        seen.add(fingerprint(inputs))
    assert len(seen) == 4


def test_a_pipe_is_not_read(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert fingerprint(Inputs(notes=(tmp_path / "pipe",))) is None
