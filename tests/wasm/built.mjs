// built.mjs: the parts of the page that `.ci/release web` has built, for use under Node.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const folder = new URL("../../build-release/web/src/web/", import.meta.url);
const require = createRequire(new URL("modules/engine/", folder));

export const module = new WebAssembly.Module(readFileSync(new URL("engine.wasm", folder)));
export const { Files } = require("./files.js");
export const { Prolog, Status } = require("./prolog.js");
export const { Runner } = require("./runner.js");
