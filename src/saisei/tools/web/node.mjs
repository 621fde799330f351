// Runs Python under Pyodide with no page: node node.mjs PYODIDE WORK CODE PACK...

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { install, unpack } from "../../host/web/page/packs.js";

const [folder, work, code, ...packs] = process.argv.slice(2);
/** @type {import("pyodide")} */
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ env: { SAISEI_HOME: "/player", PYTHONDONTWRITEBYTECODE: "1" } });
for (const pack of packs) install(pyodide.FS, await unpack(new Blob([readFileSync(pack)]).stream()));
pyodide.mountNodeFS("/work", work);
try {
  pyodide.runPython(code);
} catch (error) {
  console.error(String(error)); // Node.js would print all of Pyodide's one line of source
  process.exitCode = 1;
}
