import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from ingest.runtime import Runtime
from kb.render.site.build import build_site
from kb.render.site.server import SiteHandler
from tests.conftest import built_once

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def sample_site(tmp_path_factory):
    """The folder of a whole build of the sample."""
    return built_once(tmp_path_factory, "site", site=True)


def site_of(base, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with Runtime(jobs=2) as runtime:
        build_site(base, folder, runtime)
    return folder


@pytest.fixture(scope="session")
def real_site(real_base, tmp_path_factory):
    return site_of(real_base, tmp_path_factory)


@pytest.fixture(scope="session")
def corpus_site(corpus_base, tmp_path_factory):
    return site_of(corpus_base, tmp_path_factory)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := os.environ.get("KB_CHROMIUM") or shutil.which("chromium")):
        pytest.skip("Chromium is not installed, so the site is not tried in a browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


class Quiet(SiteHandler):
    def log_message(self, *_):
        pass

    def translate_path(self, path):
        return super().translate_path(path.removeprefix("/html") if "/html/" in path else "/none")


@pytest.fixture
def visit(browser):
    """Open a build's site, served under /html/. No error may be logged, and no request leave it."""

    @contextmanager
    def opened(folder, expected_faults=None, **options):
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder / "html"))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        root, faults = f"http://127.0.0.1:{server.server_port}/html/", []

        origin = root.removesuffix("html/")

        def refuse(route):
            faults.append(route.request.url)
            route.abort()

        with server, browser.new_context(base_url=root, **options) as context:
            context.route(lambda address: not address.startswith(origin), refuse)
            page = context.new_page()
            page.on("console", lambda m: faults.append(m.text) if m.type == "error" else None)
            page.on("pageerror", faults.append)
            page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
            try:
                yield page
            finally:
                server.shutdown()
        assert [f for f in faults if not (expected_faults and expected_faults in str(f))] == []

    return opened


@pytest.fixture
def page(visit, sample_site):
    with visit(sample_site) as page:
        yield page
