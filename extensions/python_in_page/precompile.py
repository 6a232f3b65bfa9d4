"""Compile what a start imports. This runs in Pyodide, whose bytecode is not the builder's."""

import importlib
import sys
from pathlib import Path
from py_compile import PycInvalidationMode, compile

# Other modules keep their source, which is smaller and works as well.
_LIBRARY = ["numpy.random", "numpy.typing", "numpy.ma", "importlib.resources", "gzip"]
_OURS = ["extensions.python_in_page.page_runner", "extensions.marking.desk", "xorcore.selection"]

for name in _LIBRARY + _OURS:
    importlib.import_module(name)
for name, module in list(sys.modules.items()):
    origin = str(getattr(module, "__file__", ""))
    source = Path("/stdlib", origin.rpartition(".zip/")[2])  # a path from the root stays as it is
    if origin.endswith(".py") and source.exists():
        is_ours = name.startswith(("extensions", "xorcore"))  # whose source a student may read
        target, never_stale = None if is_ours else f"{source}c", PycInvalidationMode.UNCHECKED_HASH
        compile(str(source), target, origin, doraise=True, invalidation_mode=never_stale)
        if not is_ours:
            source.unlink()
