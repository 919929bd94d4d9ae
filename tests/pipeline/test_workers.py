"""No process is left behind, and none waits for ever."""

import subprocess
import sys
import time

import psutil
import pytest

from segcl_core import SEGCLError
from segcl_core.config import Config
from segcl_core.support import parallel
from segcl_core.support.folders import STUDIO

CODE = """
import time
from segcl_core.config import Config
from segcl_core.support.parallel import as_finished
for _ in as_finished(time.sleep, [0, 0, 600, 600], 4, Config(workers=2)):
    print(flush=True)
"""


def is_running(process):
    return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


def test_the_workers_end_when_their_command_is_killed():
    with psutil.Popen([sys.executable, "-c", CODE], cwd=STUDIO, stdout=subprocess.PIPE) as command:
        command.stdout.readline()
        workers, deadline = command.children(recursive=True), time.monotonic() + 60
        command.kill()
        while (left := [*filter(is_running, workers)]) and time.monotonic() < deadline:
            time.sleep(0.1)
        for worker in left:
            worker.kill()
    assert len(workers) >= 2
    assert left == []


def test_a_scheduler_without_workers_is_explained(monkeypatch):
    distributed = pytest.importorskip("distributed", reason="the cluster extra is not installed")
    monkeypatch.setattr(parallel, "_WAIT_FOR_WORKERS", 0.5, raising=False)
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        monkeypatch.setenv(parallel.SCHEDULER, cluster.scheduler_address)
        with pytest.raises(SEGCLError, match="has no workers"):
            list(parallel.as_finished(abs, [1], 1, Config()))
