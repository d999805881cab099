from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from ingest.notes.records import Source
from kb.model.findings import Severity
from kb.model.memory import Remembered
from kb.render.summary import as_markdown
from kb.triage.baseline import Accepted, Baseline
from kb.triage.fail_on import FailOn
from kb.triage.news import news_of


def accepting(findings):
    return Baseline({f.id: Accepted(f.id, "Known") for f in findings})


@pytest.mark.parametrize(
    ("level", "severities"),
    [
        (None, set()),
        (FailOn.ERROR, {"error"}),
        (FailOn.WARNING, {"error", "warning"}),
        (FailOn.NEW, {"error", "warning", "info"}),
    ],
)
def test_what_each_level_fails_on(sample_base, level, severities):
    assert {f.severity for f in news_of(sample_base, None, None).failing(level)} == severities
    assert news_of(sample_base, None, accepting(sample_base.findings())).failing(level) == ()


def test_a_warning_that_became_an_error_is_new(sample_base):
    error, *others = sample_base.findings()
    last = [replace(error, severity=Severity.WARNING), *others]
    assert news_of(sample_base, Remembered(last), None).new == (error,)


@pytest.mark.parametrize(
    ("change", "fixed"),
    [
        ({}, True),
        ({"releases": ("v1.9.0",)}, False),
        ({"releases": ("v1.9.0", "v1.24.1")}, False),
        ({"check": "a-check-that-is-gone"}, False),
        ({"rule": "a-rule-that-is-gone"}, False),
        ({"releases": (), "sources": (Source("fragment.md", 1),)}, False),
    ],
)
def test_only_what_was_looked_for_again_is_fixed(sample_base, change, fixed):
    gone = replace(sample_base.findings(check="gate-stage")[0], id="gone", **change)
    news = news_of(sample_base, Remembered((gone,)), accepting([gone]))
    assert (news.fixed, news.not_checked) == (((gone,), ()) if fixed else ((), (gone,)))
    assert len(news.stale) == fixed


def test_a_notes_words_stay_text_in_the_summary(sample_base):
    words = "<img src=x> [a](javascript:b)\n# @everyone"
    gone = replace(sample_base.findings()[0], id="gone", message=words)
    summary = as_markdown(
        news_of(sample_base, Remembered((*sample_base.findings(), gone)), None), FailOn.NEW
    )
    html = MarkdownIt().render(summary)
    assert "0 new, 1 fixed" in html
    assert "&lt;img src=x&gt; [a](javascript:b) # @everyone" in html
