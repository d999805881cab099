"""A note's Markdown as HTML in which nothing is alive but emphasis, lists, code and web links."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from html import unescape
from itertools import accumulate, pairwise

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape

Span = tuple[int, int]

_TAG = re.compile(r"(<[^<>]*>)")
_WORD = re.compile(r"[\w-]+|\s+|.")
_ADDRESS = re.compile(r"""(https?://[^\s<>"'`]*[\w/=#])""")
_CODE_SPAN = re.compile(r"`([^`\s](?:[^`\n]*[^`\s])?)`(?!`)")
# Whatever may make a text more than one paragraph of words: `1. `, *a*, _b_, [c], &amp;
_MAY_BE_MARKUP = re.compile(r"\A(?![A-Za-z])|[\n*\[&\\`]|(?<![A-Za-z0-9])_|\s\Z")
_MOST_WORDS_COMPARED = 2000
_CUT = "\ue000"  # Of Unicode's private area, so that no note has it.


class _Renderer(RendererHTML):
    """Each method renders the tokens of its name."""

    def text(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        content = tokens[idx].content
        return str(escape(content)) if tokens[idx].meta.get("linked") else _with_links(content)

    def link_open(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        """A relative link was written for GitHub and would lead nowhere: only its text stays."""
        address = str(tokens[idx].attrs["href"])
        for inner in range(idx + 1, len(tokens)):
            tokens[inner].meta["linked"] = True
            if tokens[inner].type == "link_close":
                break
        return f'<a href="{escape(address)}">' if _ADDRESS.match(address) else "<a>"

    def heading_open(self, *_: object) -> str:
        return "<p><strong>"

    def heading_close(self, *_: object) -> str:
        return "</strong></p>"

    def fence(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        return f"<pre>{escape(tokens[idx].content)}</pre>"

    def code_block(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        return self.fence(tokens, idx)


# An image would be loaded from another host; the other three swallow text such as <host:port>.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}, renderer_cls=_Renderer)
_MARKDOWN.enable("table").disable(["image", "autolink", "reference", "lheading"])


@lru_cache(maxsize=4096)
def rendered(text: str) -> Markup:
    """The text as blocks of HTML.

    >>> print(rendered("Run `a <b>` on <pod-name>."))
    <p>Run <code>a &lt;b&gt;</code> on &lt;pod-name&gt;.</p>
    """
    # Nine notes in ten are words and code spans, and a parser takes twenty times as long on them.
    parts = _CODE_SPAN.split(text)
    if _MAY_BE_MARKUP.search("x.".join(parts[::2])):
        return parsed(text)
    parts[::2] = map(_with_links, parts[::2])
    parts[1::2] = (f"<code>{escape(code)}</code>" for code in parts[1::2])
    return Markup(f"<p>{''.join(parts)}</p>")


def inline(text: str) -> Markup:
    """One of kb's own sentences, in which only code spans are markup."""
    parts = [str(escape(part)) for part in _CODE_SPAN.split(text)]
    parts[1::2] = (f"<code>{code}</code>" for code in parts[1::2])
    return Markup("".join(parts))


def parsed(text: str) -> Markup:
    """What `rendered` gives, with no short cut."""
    return Markup(_MARKDOWN.render(text).replace("&quot;", "&#34;").strip())


def plain(html: str) -> str:
    """The text that a reader sees."""
    return unescape(_TAG.sub("", html))


def with_term_marked(html: Markup, term: str | None) -> Markup:
    """Mark `term` where it stands as a whole, else wherever it stands."""
    words = (term or "").replace("`", "").split()
    if not words:
        return html
    pattern, text = r"\s+".join(map(re.escape, words)), plain(html)
    found = list(re.finditer(rf"(?<!\w){pattern}(?!\w)", text)) or re.finditer(pattern, text)
    return marked(html, [match.span() for match in found])


def with_words_marked(text: str, spans: Sequence[Span]) -> Markup:
    """A note as HTML, with ascending spans of its Markdown marked.

    >>> print(with_words_marked("`A` is on, as `B` is on.", [(21, 23)]))
    <p><code>A</code> is on, as <code>B</code> is <mark>on</mark>.</p>
    """
    cuts = [0, *(cut for span in spans for cut in span), len(text)]
    pieces = plain(rendered(_CUT.join(text[a:b] for a, b in pairwise(cuts)))).split(_CUT)
    html = rendered(text)
    if "".join(pieces) != plain(html):  # A cut fell within markup.
        return html
    ends = list(accumulate(map(len, pieces)))
    return marked(html, list(zip(ends[::2], ends[1::2], strict=False)))


def differences(old: str, new: str) -> list[tuple[Span, Span]]:
    """Where two texts differ, word by word.

    >>> differences("is Unready or", "is Failed or")
    [((3, 10), (3, 9))]
    """
    before, after = (_WORD.findall(text)[:_MOST_WORDS_COMPARED] for text in (old, new))
    edits = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return [
        (_span(before, *edit[1:3]), _span(after, *edit[3:])) for edit in edits if edit[0] != "equal"
    ]


def marked(html: Markup, spans: Sequence[Span]) -> Markup:
    """Put <mark> around ascending spans of `plain(html)`, which may run across its tags."""
    pieces, offset = _TAG.split(str(html)), 0
    for index in range(0, len(pieces), 2):
        text = unescape(pieces[index])
        within = [(max(start - offset, 0), min(end - offset, len(text))) for start, end in spans]
        pieces[index] = "".join(_mark(text, within))
        offset += len(text)
    return Markup("".join(pieces))


def _mark(text: str, spans: Sequence[Span]) -> Iterator[str]:
    done = 0
    for start, end in spans:
        if start < end and text[start:end].strip():
            yield f"{escape(text[done:start])}<mark>{escape(text[start:end])}</mark>"
            done = end
    yield escape(text[done:])


def _span(words: list[str], first: int, last: int) -> Span:
    return sum(map(len, words[:first])), sum(map(len, words[:last]))


def _with_links(text: str) -> str:
    parts = [str(escape(part)) for part in _ADDRESS.split(text)]
    parts[1::2] = (f'<a href="{address}">{address}</a>' for address in parts[1::2])
    return "".join(parts)
