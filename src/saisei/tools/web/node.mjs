// Runs Python under Pyodide with no page: node node.mjs PYODIDE WORK VARIABLES CODE PACK...

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { install, unpack } from "../../host/web/page/packs.js";

const [folder, work, variables, code, ...packs] = process.argv.slice(2);
/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
const standard = join(work, "standard.zip");
const pyodide = await loadPyodide({
  stdLibURL: existsSync(standard) ? standard : undefined,
  env: { SAISEI_HOME: "/player", PYTHONDONTWRITEBYTECODE: "1", ...JSON.parse(variables) },
});
for (const pack of packs)
  install(pyodide.FS, await unpack(new Blob([readFileSync(pack)]).stream()));
pyodide.mountNodeFS("/work", work);
try {
  pyodide.runPython(code);
} catch (error) {
  console.error(String(error)); // Node.js would print all of Pyodide's one line of source
  process.exitCode = 1;
}
