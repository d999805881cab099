import pytest
from markdown_it import MarkdownIt

from kb.render.upgrade import as_markdown
from tests.building import build


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Shows <pod-name> now.", "Shows &lt;pod-name&gt; now."),
        ("Has `<b>` in code.", "Has <code>&lt;b&gt;</code> in code."),
        ("An odd ` and <script>x</script>.", "An odd ` and &lt;script&gt;x&lt;/script&gt;."),
        ("A ![picture](x.png) here.", "A ![picture](x.png) here."),
        ("Escaped \\`<i>` tick.", "<code>&lt;i&gt;</code>"),
    ],
)
def test_a_note_stays_text(tmp_path, text, shown):
    base = build(tmp_path, {"v1.24.1": {1: "Began."}, "v1.24.2": {2: text}})
    html = MarkdownIt().render(as_markdown(base.diff("v1.24.1", "v1.24.2")))
    assert shown in html
    assert '<a href="https://github.com/kubernetes/kubernetes/pull/2">#2</a>' in html
