import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil

from segcl_core.support.folders import STUDIO


@contextmanager
def serving(folder, *flags):
    """`segcl app`, started from `folder`, which also gets its runs."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    process = psutil.Popen(
        [sys.executable, "-m", "segcl_core", "app", "--port", str(port), "--no-browser", *flags],
        cwd=folder,
        env=os.environ | {"SEGCL_RUNS": str(folder / "runs"), "PYTHONPATH": str(STUDIO)},
        stdin=subprocess.DEVNULL,
    )
    for _ in range(600):
        if listening := [c.laddr for c in process.net_connections() if c.status == psutil.CONN_LISTEN]:
            break
        time.sleep(0.1)
    try:
        assert listening == [("127.0.0.1", port)]
        yield f"http://127.0.0.1:{port}"
    finally:
        for each in (*process.children(recursive=True), process):
            each.kill()
