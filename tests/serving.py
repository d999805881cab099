"""A real git server on this machine, with partial clone enabled and a password."""

import base64
import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USER, PASSWORD = "nightly", "hunter2-secret"


class GitServer(ThreadingHTTPServer):
    """Serves one repository through `git http-backend`."""

    def __init__(self, repository):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.repository = repository
        self.public = f"http://127.0.0.1:{self.server_port}/{repository.name}"
        self.url = self.public.replace("//", f"//{USER}:{PASSWORD}@")
        self.packs_sent = 0
        self.packs_allowed = float("inf")

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self._body()
        token = base64.b64encode(f"{USER}:{PASSWORD}".encode()).decode()
        if self.headers["Authorization"] != f"Basic {token}":
            return self._answer(401, b'WWW-Authenticate: Basic realm="git"')
        headers, _, content = self._backend(body).partition(b"\r\n\r\n")
        if b"packfile\n" in content:
            if self.server.packs_sent >= self.server.packs_allowed:
                return self._answer(503, b"Retry-After: 0")
            self.server.packs_sent += 1
        return self._answer(200, headers, content)

    do_POST = do_GET

    def _body(self):
        if self.headers["Transfer-Encoding"] != "chunked":
            return self.rfile.read(int(self.headers["Content-Length"] or 0))
        chunks = []
        while size := int(self.rfile.readline(), 16):
            chunks.append(self.rfile.read(size + 2)[:-2])
        self.rfile.readline()
        return b"".join(chunks)

    def _backend(self, body):
        path, _, query = self.path.partition("?")
        environment = os.environ | {
            "GIT_PROJECT_ROOT": str(self.server.repository.parent),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers["Git-Protocol"] or "",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers["Content-Type"] or "",
            "HTTP_CONTENT_ENCODING": self.headers["Content-Encoding"] or "",
        }
        command = ["git", "-c", "uploadpack.allowFilter=true", "http-backend"]
        return subprocess.run(command, input=body, env=environment, capture_output=True).stdout

    def _answer(self, status, headers, content=b""):
        self.wfile.write(b"HTTP/1.0 %d -\r\n%s\r\n\r\n%s" % (status, headers, content))
