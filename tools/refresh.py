"""Re-execute notebooks, two at a time, store their outputs and print how long each took."""

import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient


def refresh(path: Path) -> None:
    notebook, began = nbformat.read(path, as_version=4), time.perf_counter()
    NotebookClient(
        notebook,
        timeout=300,
        record_timing=False,
        store_widget_state=False,  # stored state would put dead controls on the site
        coalesce_streams=True,
    ).execute(cwd=path.parent)
    nbformat.write(notebook, path)
    print(f"{path}: {time.perf_counter() - began:.1f} s", flush=True)


if __name__ == "__main__":
    # One thread for each notebook's arrays, or their idle threads would spin against each other.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    with ProcessPoolExecutor(max_workers=2) as pool:
        list(pool.map(refresh, map(Path, sys.argv[1:])))
