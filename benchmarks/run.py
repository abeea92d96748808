"""Runs the benchmarks, all or those named, and writes their tables into docs/performance.md.

Each runs in a process of its own, with a throwaway home and so a new, empty server.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from superconcept.graph.server.local import LocalServer

HERE = Path(__file__).parent
PAGE = HERE.parent / "docs" / "performance.md"
HEADER = "| Feature | Interface | Input | Seconds | Peak MB | Peer | Ratio | Note |\n"
HEADER += "|---|---|---|--:|--:|---|--:|---|\n"
TABLE = re.compile(r"(<!-- (\w+) -->\n)(?:\|.*\n)*")


def measured(name: str) -> str:
    environment = {
        variable: value for variable, value in os.environ.items() if not variable.startswith("NEO4J_")
    }
    with tempfile.TemporaryDirectory() as home:
        try:
            script = [sys.executable, HERE / f"{name}.py"]
            environment["SUPERCONCEPT_HOME"] = home
            return subprocess.run(
                script, env=environment, stdout=subprocess.PIPE, text=True, check=True
            ).stdout
        finally:
            LocalServer(Path(home)).stop()


def main() -> None:
    known = [name for _, name in TABLE.findall(PAGE.read_text(encoding="utf-8"))]
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from {', '.join(known)}.")
    for name in sys.argv[1:] or known:
        rows = measured(name)
        print(rows, flush=True)
        page = PAGE.read_text(encoding="utf-8")
        (place,) = (found for found in TABLE.finditer(page) if found[2] == name)
        PAGE.write_text(page[: place.end(1)] + HEADER + rows + page[place.end() :], encoding="utf-8")


if __name__ == "__main__":
    main()
