"""A real service in a process of its own, on loopback."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def served(*models, python=sys.executable, **environment):
    """The address of ``superconcept serve``, which must stop cleanly and print no traceback."""
    line = [python, "-m", "superconcept", "serve", *map(str, models), "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(line, env=os.environ | environment, text=True, **pipes) as process:
        try:
            greeting = process.stdout.readline()
            address = re.search(r"http://127\.0\.0\.1:\d+", greeting)
            assert address, greeting + process.stdout.read()
            yield address[0]
        finally:
            process.terminate()
        assert (process.stdout.read(), process.wait(30)) == ("", 0)
