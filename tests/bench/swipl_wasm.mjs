#!/usr/bin/env node
// swipl_wasm.mjs FILE: runs benchmark_main/0 of a file on npm's swipl-wasm, with -O.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const start = createRequire(import.meta.url)("swipl-wasm"); // Unlike import, this heeds NODE_PATH.
const swipl = await start({ arguments: ["-q", "-O"] });
swipl.FS.writeFile("/benchmark.pl", readFileSync(process.argv[2]));
const { success } = swipl.prolog.query("consult('/benchmark.pl'), benchmark_main").once();
process.exit(success ? 0 : 1);
