"""The manual: the pages of `docs/`, as they are."""

from collections.abc import Iterator
from importlib import resources

from markupsafe import escape

from kb.model.value import shorten
from kb.render.site.index import SearchEntry
from kb.render.site.site import Site

_PICTURES = (".png", ".svg")
_SUMMARY_WIDTH = 240


def write_manual(site: Site) -> Iterator[SearchEntry]:
    for file in sorted(resources.files("kb_manual").iterdir(), key=lambda file: file.name):
        if file.name.endswith(_PICTURES):
            site.write(f"manual/{file.name}", file.read_bytes())
        elif file.name.endswith(".md"):
            text = file.read_text(encoding="utf-8")
            site.markdown(f"manual/{file.name}", text, "manual: true")
            yield _entry(file.name.removesuffix(".md"), text)


def _entry(name: str, text: str) -> SearchEntry:
    heading, _, body = text.partition("\n")
    opening = body.strip().partition("\n\n")[0].replace("`", "")
    route = "manual/" if name == "index" else f"manual/{name}/"
    summary = str(escape(shorten(opening, _SUMMARY_WIDTH)))
    return SearchEntry("manual", route, heading.lstrip("# ").replace("`", ""), summary, words=body)
