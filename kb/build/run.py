"""A whole build: do what has changed, publish it, and compare it with the last one."""

from collections.abc import Callable
from pathlib import Path

from ingest.cache import code_version, digest
from ingest.runtime import Runtime
from kb.build.fingerprint import fingerprint
from kb.build.inputs import Inputs
from kb.build.output import open_output
from kb.build.pipeline import gather
from kb.query.base import KnowledgeBase
from kb.store.schema import FILE_NAME
from kb.store.writer import write
from kb.triage.baseline import Baseline
from kb.triage.news import BuildNews, news_of


def run_build(
    inputs: Inputs,
    folder: Path,
    runtime: Runtime,
    *,
    with_site: bool,
    baseline: Baseline | None,
    on_news: Callable[[BuildNews], None],
) -> BuildNews:
    """`on_news` runs before the last build is replaced, so its failure loses no news."""
    reporter = runtime.reporter
    with open_output(folder, reporter) as output:
        last, key = output.last_build(), fingerprint(inputs)
        unchanged = bool(last and key and last.fingerprint == key)
        if unchanged:
            reporter.stage("Nothing has changed since the last build")
        else:
            knowledge = gather(inputs, runtime, key)
            reporter.stage("Writing the knowledge base")
            write(knowledge, output.staging / FILE_NAME)
            del knowledge
        site_key = key and digest(key, code_version("kb_site", "kb_manual"))
        with KnowledgeBase(folder if unchanged else output.staging) as base:
            if with_site and not (site_key and output.has_site_of(site_key)):
                from kb.render.site.build import build_site  # MkDocs is slow to import

                reporter.stage("Building the site")
                build_site(base, output.staging, runtime)
            elif not (with_site or unchanged) and output.has_site():
                reporter.warn(f"{folder / 'html'} still shows an earlier build.")
            result = news_of(base, last.findings if last else None, baseline)
        on_news(result)
        output.publish(site_key)
    return result
