import io
import os

import pytest

from themeflow.workspace.building.pool import worker_count


@pytest.mark.parametrize(("quota", "count"), [("250000 100000", 3), ("50000 100000", 1), ("max 100000", 20)])
def test_a_containers_cpu_quota_limits_the_default(monkeypatch, quota, count):
    exists = os.path.exists
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(64)), raising=False)
    monkeypatch.setattr(os.path, "exists", lambda path: path == "/sys/fs/cgroup/cpu.max" or exists(path))
    monkeypatch.setattr("loky.backend.context.open", lambda _: io.StringIO(quota), raising=False)
    assert (worker_count(20, None), worker_count(20, 8), worker_count(1, None)) == (count, 8, 1)
