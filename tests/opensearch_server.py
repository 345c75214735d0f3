"""Runs a command beside a throwaway OpenSearch server on loopback: python -m tests.opensearch_server PREFIX COMMAND...

PREFIX is a conda environment that holds `opensearch`. With no arguments, this says that the server's tests are skipped.
"""

import os
import shutil
import signal
import socket
import stat
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

VARIABLE = "RELQA_TEST_OPENSEARCH"  # the server's URL, for the command
SERVER = os.environ.get(VARIABLE)
NO_SERVER = "The tests that need an OpenSearch server are skipped: run them with `make test-opensearch`."

_START_SECONDS = 300
_SETTINGS = """
network.host: 127.0.0.1
http.port: {port}
transport.port: 0
discovery.type: single-node
path.data: {work}/data
path.logs: {work}/logs
cluster.routing.allocation.disk.threshold_enabled: false
"""
_JVM_OPTIONS = """
-Xms512m
-Xmx512m
-XX:+UseSerialGC
-XX:TieredStopAtLevel=1
-Djava.io.tmpdir={work}
-javaagent:agent/opensearch-agent.jar
"""  # a short life does not repay the optimising compiler


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def running(prefix):
    """Gives the server's URL and its process id."""
    with tempfile.TemporaryDirectory() as folder:
        work, port = Path(folder), free_port()
        user = "nobody" if os.geteuid() == 0 else None  # OpenSearch must not run as root
        if user and not all(parent.stat().st_mode & stat.S_IXOTH for parent in prefix.parents):
            prefix = shutil.copytree(prefix, work / "prefix", symlinks=True)
        home = prefix / "libexec/opensearch"
        (home / "plugins").mkdir(exist_ok=True)
        config = shutil.copytree(home / "config", work / "config")
        (config / "opensearch.yml").write_text(_SETTINGS.format(port=port, work=work))
        (config / "jvm.options").write_text(_JVM_OPTIONS.format(work=work))
        for path in (work, config, *config.iterdir()) if user else ():
            shutil.chown(path, user)
        environment = {
            "PATH": os.environ["PATH"],
            "OPENSEARCH_JAVA_HOME": str(prefix / "lib/jvm"),
            "OPENSEARCH_PATH_CONF": str(config),
            "OPENSEARCH_TMPDIR": folder,
        }
        log = work / "output"
        with log.open("w") as output:
            server = subprocess.Popen(
                home / "bin/opensearch", cwd=home, env=environment, user=user, stdout=output, stderr=output
            )
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not _is_ready(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"OpenSearch did not start:\n{log.read_text()[-5000:]}")
                time.sleep(0.3)
            yield f"http://127.0.0.1:{port}", server.pid
        finally:
            server.kill()
            server.wait()


def _is_ready(port):
    with suppress(OSError):
        connection = HTTPConnection("127.0.0.1", port, timeout=30)
        connection.request("GET", "/_cluster/health?wait_for_status=green")
        return connection.getresponse().status == 200
    return False


if __name__ == "__main__":
    if len(sys.argv) > 2:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the server is stopped
        with running(Path(sys.argv[1]).resolve()) as (url, pid):
            sys.exit(subprocess.call(sys.argv[2:], env=os.environ | {VARIABLE: url, f"{VARIABLE}_PID": str(pid)}))
    elif not SERVER:
        print(NO_SERVER)
