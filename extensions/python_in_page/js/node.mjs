// Runs precompile.py in Pyodide, for packs.py, which has laid out the working folder.

import { argv } from "node:process";

const { loadPyodide } = await import(`${argv[2]}/pyodide.mjs`);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/stdlib", "stdlib");
pyodide.mountNodeFS(pyodide.runPython("import site; site.getsitepackages()[0]"), "site");
pyodide.pyimport("extensions.python_in_page.precompile");
