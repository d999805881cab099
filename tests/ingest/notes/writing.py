"""Writing small notes files, and reading them back."""

import json

from ingest.notes.reader import read_paths
from ingest.runtime import Reporter, Runtime


def link(pr, shown=None):
    return f"[#{shown or pr}](https://github.com/kubernetes/kubernetes/pull/{pr})"


def cite(pr, author="ann"):
    return f"({link(pr)}, [@{author}](https://github.com/{author}))"


def release(name, *bullets, section="Bug or Regression"):
    """One release of a changelog."""
    listing = "".join(f"- {bullet}\n" for bullet in bullets)
    return f"# {name}\n\n## Changes by Kind\n\n### {section}\n\n{listing}\n"


class Warnings(Reporter):
    def __init__(self):
        self.messages = []

    def warn(self, message):
        self.messages.append(message)


def read(folder, files, given=None, reporter=None):
    """Write `{name: text or bytes}` into a folder, and read the files as if each were named."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    with Runtime(reporter=reporter) as runtime:
        return read_paths([folder / name for name in files], given, runtime)


def read_one(folder, text, name="notes.md", given=None):
    return read(folder, {name: text}, given)[0]


def team_folder(parent, notes, maps, forms=("json", "md"), **labels):
    """The release team's folder of 1.30, from `{pr: text}` and `{file name: YAML}`."""
    folder = parent / "release-1.30" / "release-notes"
    (folder / "maps").mkdir(parents=True)
    for name, text in maps.items():
        (folder / "maps" / name).write_bytes(text.encode())
    if "json" in forms:
        fields = {"author": "ann", "kinds": ["bug"], **labels}
        listed = {pr: {"text": text, "pr_number": pr, **fields} for pr, text in notes.items()}
        (folder / "release-notes-draft.json").write_text(json.dumps(listed, indent=2))
    if "md" in forms:
        bullets = "".join(f"- {text} {cite(pr)}\n" for pr, text in notes.items())
        draft = f"## Changes by Kind\n\n### Bug or Regression\n\n{bullets}"
        (folder / "release-notes-draft.md").write_text(draft, encoding="utf-8")
    return folder
