import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from superconcept.core.errors import InvalidInput
from superconcept.graph.server import memory
from superconcept.graph.server.local import LocalServer

GIGABYTE = 2**30


@pytest.mark.parametrize(
    ("membership", "limits"),
    [
        ("0::/", {"memory.max": GIGABYTE}),
        ("0::/job/step", {"job/memory.max": GIGABYTE, "job/step/memory.max": "max"}),
        ("4:memory:/job\n1:cpu:/", {"memory/job/memory.limit_in_bytes": GIGABYTE}),
        ("4:memory:/docker/abc", {"memory/memory.limit_in_bytes": GIGABYTE}),
    ],
)
def test_limit_of_a_control_group_is_found(tmp_path, membership, limits):
    files = {"proc/self/cgroup": membership} | {f"sys/fs/cgroup/{name}": n for name, n in limits.items()}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")

    assert memory.available(tmp_path) == 1024


@given(st.integers(512, 2**21))
def test_server_takes_at_most_half_of_the_memory(available):
    sizes = memory.sizes(available)
    assert min(sizes.heap, sizes.page_cache) >= 64
    assert sizes.heap + sizes.page_cache <= available / 2


@pytest.mark.parametrize("size", ["5g", "5 GB", "5120m", "5.0GiB"])
def test_variable_sets_the_size(monkeypatch, size):
    monkeypatch.setenv("SUPERCONCEPT_MEMORY", size)
    assert memory.sizes(8192) == memory.Sizes(heap=2048, page_cache=3072)


@pytest.mark.parametrize("size", ["lots", "4", "10m", "9g"])
def test_unusable_size_is_refused(monkeypatch, size):
    monkeypatch.setenv("SUPERCONCEPT_MEMORY", size)
    with pytest.raises(InvalidInput, match="SUPERCONCEPT_MEMORY is"):
        memory.sizes(8192)


def test_server_starts_under_a_memory_limit(tmp_path, monkeypatch):
    """Python and Java both read the limit from a file that covers the kernel's, in a mount namespace."""
    stated = next((file for file in memory.limit_files() if file.exists()), None)
    if not stated:
        pytest.skip("needs Linux with a memory control group")
    (tmp_path / "limit").write_text(f"{GIGABYTE}\n")
    cover = 'mount --bind "$1" "$2" && shift 2 && exec "$@"'
    limited = ["env", "unshare", "--mount", "sh", "-c", cover, "sh", tmp_path / "limit", stated]
    if subprocess.run([*limited, "true"], capture_output=True).returncode:
        pytest.skip("needs the right to mount in a namespace of its own")
    monkeypatch.setenv("SUPERCONCEPT_HOME", str(tmp_path / "home"))
    server = LocalServer()
    try:
        subprocess.run([*limited, sys.executable, "-m", "superconcept", "db", "start"], check=True)
        assert "-Xmx384m" in server.process().cmdline()
        assert re.search(r"Total Physical memory: 1\.0+GiB", server.debug_log.read_text())
    finally:
        server.stop()
