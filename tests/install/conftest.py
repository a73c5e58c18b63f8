"""A small package index on this machine, with the dates on which its files were published."""

import http.server
import io
import json
import os
import re
import threading
import zipfile

import pytest

# The name, version, day, requirements and source of each wheel.
_PUBLISHED = [
    ("oldlib", "1.0", "2017-01-01", ["helper"], "import numpy, helper\nkind = numpy.float.__name__"),
    ("oldlib", "1.5", "2019-06-01", ["helper", "gast==0.2.2", "tensorflow-gpu"], "import numpy, helper"),
    ("oldlib", "2.0", "2023-01-01", [], ""),
    ("helper", "0.1", "2016-01-01", [], ""),
    ("helper", "0.2", "2019-01-01", [], ""),
    ("helper", "3.0", "2024-01-01", [], ""),
    ("gast", "0.2.2", "2019-01-01", [], "raise SystemExit('an old pin replaced what TensorFlow needs')"),
    ("easydict", "1.9", "2018-10-18", [], ""),
    ("longlib", "1.0", "2016-01-01", [], "half = long(3) / 2"),
    ("growing", "1.0", "2016-01-01", [], "first = second = 1"),
    ("growing", "2.0", "2017-06-01", [], "second = 2"),
    ("growing", "3.0", "2018-09-01", [], "second = third = 3"),
    ("stranger", "1.0", "2018-01-01", [], ""),
    ("latecomer", "1.0", "2020-03-01", [], ""),
    ("latecomer", "9.0", "2025-03-01", [], ""),
    ("compiled", "1.0", "2018-01-01", [], None),
    ("compiled", "4.0", "2025-01-01", ["numpy"], "import numpy\nis_old = hasattr(numpy, 'float')"),
]


def _wheel(name, version, requirements, source):
    tag = "cp37-cp37m-manylinux1_x86_64" if source is None else "py3-none-any"
    about, content = f"{name}-{version}.dist-info", io.BytesIO()
    metadata = [
        f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}",
        *map("Requires-Dist: ".__add__, requirements),
    ]
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(f"{name}/__init__.py", f"version = {version!r}\n{source or ''}\n")
        archive.writestr(f"{about}/METADATA", "\n".join([*metadata, ""]))
        archive.writestr(f"{about}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n")
        archive.writestr(f"{about}/RECORD", "")
    return f"{name}-{version}-{tag}.whl", content.getvalue()


class _Index(http.server.BaseHTTPRequestHandler):
    wheels = [(name, day, *_wheel(name, version, *rest)) for name, version, day, *rest in _PUBLISHED]

    def do_GET(self):
        self.server.requests.append(self.path)
        last = self.path.strip("/").rpartition("/")[2]
        files = [
            {"filename": file, "url": f"/files/{file}", "hashes": {}, "upload-time": f"{day}T00:00:00Z"}
            for name, day, file, _ in self.wheels
            if name == last
        ]
        page = json.dumps({"meta": {"api-version": "1.1"}, "name": last, "files": files}).encode() if files else None
        body = next((content for _, _, file, content in self.wheels if file == last), page)
        self.send_response(200 if body else 404)
        self.send_header("Content-Type", "application/vnd.pypi.simple.v1+json" if files else "application/zip")
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body or b"")

    do_HEAD = do_GET

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def index():
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), _Index) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def project(tmp_path, index, monkeypatch):
    """An empty folder, with pip set up for the index and nothing else."""
    for name in [name for name in os.environ if re.match("(PIP|UV)_", name)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{index.server_port}/simple")
    monkeypatch.setenv("UV_NO_CONFIG", "1")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "project").mkdir()
    return tmp_path / "project"
