import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The path of a real data file. Skips the test where the file is not at hand."""
    folder = os.environ.get("SUPERCONCEPT_DATA")

    def find(name):
        if not folder or not (Path(folder) / name).exists():
            pytest.skip(f"needs {name} in SUPERCONCEPT_DATA")
        return (Path(folder) / name).absolute()

    return find
