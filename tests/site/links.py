"""Following every internal link of a built site."""

import json
import os
import re
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

LINK = re.compile(r'<\w[^<>]* (?:href|src|action)="([^"]*)"')
ID = re.compile(r'<\w[^<>]* id="([^"]*)"')


def broken_links(html):
    """Those of pages, of the feed, and of the data that scripts show."""
    pages = {file: file.read_text() for file in [*html.rglob("*.html"), html / "findings/feed.xml"]}
    ids = {file: set(ID.findall(text)) for file, text in pages.items()}
    links = {(file, unescape(link)) for file, text in pages.items() for link in LINK.findall(text)}
    for file in html.glob("data/**/*.json"):
        links.update((html / "index.html", link) for link in _urls(json.loads(file.read_text())))
    return sorted(f"{page}: {link}" for page, link in links if not _leads(page, link, html, ids))


def _urls(data):
    if isinstance(data, dict) and "url" in data:
        yield data["url"]
    elif isinstance(data, dict | list):
        for inner in data.values() if isinstance(data, dict) else data:
            yield from _urls(inner)


def _is_traced(query, html):
    [wanted] = parse_qs(query)["pr"]
    file = f"traces/{int(wanted) // 200}" if wanted.isdigit() else "cves"
    return wanted in _keys(html / f"data/{file}.json")


@cache
def _keys(file):
    data = json.loads(file.read_text()) if file.exists() else {}
    return set(data.get("traces", data))


def _leads(page, link, html, ids):
    if link.startswith(("https://", "http://")):
        return True
    parts = urlsplit(link)
    target = Path(os.path.normpath(page.parent / unquote(parts.path))) if parts.path else page
    if parts.path.endswith("trace/") and parts.query and not _is_traced(parts.query, html):
        return False
    if target.is_dir():
        target /= "index.html"
    if parts.fragment:
        return parts.fragment in ids.get(target, ())
    return target in ids or (target.is_relative_to(html) and target.is_file())
