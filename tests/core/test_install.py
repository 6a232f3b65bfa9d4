"""The package as someone outside the checkout gets it."""

import ast
import shutil
import subprocess
import sys
import zipfile
from importlib.util import resolve_name

import pytest

import xorcore as xc
from worked import ROOT

EXAMPLE_7 = """
import sys
sys.modules["torch"] = None  # importing it now fails
sys.path.insert(0, sys.argv[1])
import xorcore as xc
assert xc.__file__.startswith(sys.argv[1])
heavy = {"numba", "scipy", "pandas", "matplotlib", "sklearn", "ipywidgets"} & set(sys.modules)
assert not heavy, heavy
train, validation, test = (
    xc.sample(n, seed=seed, rule=xc.same_sign) for n, seed in [(120, 661), (60, 662), (80, 663)]
)
recipe = xc.Recipe("sgd", 0.1, 500, batch_size=16)
run = xc.fit(xc.Architecture(12), recipe, train, validation=validation, seed=7)
print(xc.evaluate(run.network, test).accuracy)
"""


@pytest.mark.slow
def test_the_wheel_is_complete_light_to_import_and_runs_without_pytorch(tmp_path):
    project, unpacked = tmp_path / "project", tmp_path / "unpacked"
    clutter = shutil.ignore_patterns("__pycache__", "*.egg-info")
    shutil.copytree(ROOT / "src", project / "src", ignore=clutter)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, project)
    files = (path for path in (project / "src").rglob("*") if path.is_file())
    sources = {path.relative_to(project / "src").as_posix() for path in files}

    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path]
    subprocess.run(build, cwd=project, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert sources <= set(wheel.namelist())
        assert f"xorcore-{xc.__version__}.dist-info/METADATA" in wheel.namelist()
        wheel.extractall(unpacked)
    command = [sys.executable, "-c", EXAMPLE_7, unpacked]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).strip() == "0.9625"


ORDER = """
    _limits _checks _frozen _display _progress data _record network _results training metrics
    diagnosis sweeps selection tables exercises plots widgets
""".split()  # noqa: SIM905


def imported_modules(source, package):
    """The modules at the top of xorcore that `source` imports, anywhere and in any form."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names += [f"{module}.{alias.name}" for alias in node.names]
    tops = {name.split(".")[1] for name in names if name.startswith("xorcore.")}
    return {top if top in ORDER else getattr(xc, top).__module__.split(".")[1] for top in tops}


@pytest.mark.parametrize(
    "line",
    [
        "import os, xorcore.sweeps",
        "from xorcore import (\n    sweeps,\n)",
        "from xorcore import sweep",
        "from .. import sweeps",
        "def late():\n    from ..sweeps._kernel import State",
    ],
)
def test_every_form_of_import_is_seen(line):
    assert imported_modules(line, "xorcore.tables") == {"sweeps"}


def test_imports_point_one_way():
    seen = set()
    for path in (ROOT / "src/xorcore").rglob("*.py"):
        parts = path.relative_to(ROOT / "src").with_suffix("").parts
        if parts[1] != "__init__":
            seen.add(parts[1])
            imported = imported_modules(path.read_text(encoding="utf-8"), ".".join(parts[:-1]))
            assert imported <= set(ORDER[: ORDER.index(parts[1]) + 1]), path
    assert seen == set(ORDER)


@pytest.mark.parametrize(
    ("folder", "above"), [("src", {"extensions", "tools"}), ("extensions", {"tools"})]
)
def test_nothing_imports_from_a_layer_above_it(folder, above):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                assert not above & {alias.name.split(".")[0] for alias in node.names}, path
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                assert node.module.split(".")[0] not in above, path
