// Runs precompile.py under Pyodide, in the folder that build.py has prepared.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/build", folder);
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
