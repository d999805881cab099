"""`kb serve`."""

from contextlib import suppress
from functools import partial
from typing import Annotated

import typer

from ingest.errors import InputError
from kb.cli.options import DEFAULT_FOLDER, KbOption
from kb.cli.output import say


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    folder: KbOption = DEFAULT_FOLDER,
) -> None:
    """Serve the built site to this machine alone.

    \b
    Example:
      kb serve --port 8080
    """
    from http.server import ThreadingHTTPServer

    from kb.render.site.server import SiteHandler

    pages = folder / "html"
    if not (pages / "index.html").is_file():
        raise InputError(f"{folder} holds no site. Run `kb build` without --no-site.")
    handler = partial(SiteHandler, directory=str(pages))
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError as error:
        raise InputError(
            f"cannot use port {port}: {error.strerror}. Pass another --port."
        ) from None
    say(f"Serving {pages} at http://127.0.0.1:{server.server_port}/ (Ctrl-C stops)", err=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
