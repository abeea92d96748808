"""Starting and ending a process that outlives the command, on each operating system."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

STOP_SECONDS = 120

# Windows has no SIGTERM. Java shuts down in order on a Ctrl-C, which only a process on its console can send.
_SEND_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
attached = kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, True)
sys.exit(not (attached and kernel.GenerateConsoleCtrlEvent(0, 0)))
"""


def detached() -> dict[str, Any]:
    """Options for ``Popen`` that keep the terminal's Ctrl-C, and its closing, from the child."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NO_WINDOW}  # a hidden console of its own
    return {"start_new_session": True}


def spawn(command: list[str], cwd: Path, environment: dict[str, str], log: Path) -> subprocess.Popen[bytes]:
    with log.open("wb") as output:
        return subprocess.Popen(
            command,
            cwd=cwd,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            **detached(),
        )


def is_alive(process: psutil.Process) -> bool:
    # A dying process shows as a zombie while its other threads still hold the store's lock.
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and (
            process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
        )
    return False


def shut_down(process: psutil.Process) -> None:
    """Ask the process to end, and wait for that. It is killed if it takes too long."""
    deadline = time.monotonic() + STOP_SECONDS
    if _ask_to_end(process):
        while is_alive(process) and time.monotonic() < deadline:
            time.sleep(0.05)
    kill(process)


def kill(process: psutil.Process) -> None:
    """End the process before it can write anything more, and wait until it has gone."""
    with suppress(psutil.NoSuchProcess):
        process.kill()
    while is_alive(process):
        time.sleep(0.05)


def _ask_to_end(process: psutil.Process) -> bool:
    if sys.platform == "win32":
        command = [sys.executable, "-c", _SEND_CTRL_C, str(process.pid)]
        return subprocess.run(command, check=False, **detached()).returncode == 0
    with suppress(psutil.NoSuchProcess):
        process.terminate()
    return True
