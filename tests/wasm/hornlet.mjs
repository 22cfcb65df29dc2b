#!/usr/bin/env node
// hornlet.mjs: the command `hornlet`, on the page's engine and in the page's slices.
//
// The engine has only files in memory. It gets a copy of each file that an argument names, and of
// the folders that HORNLET_FOLDERS lists, with `:` between them.
import { readdirSync, readFileSync, readSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Files, module, Prolog, Status } from "./built.mjs";

const words = process.argv.slice(2);
const folders = process.env.HORNLET_FOLDERS?.split(":") ?? [];
const listed = folders.flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)));
const files = new Files();
for (const path of [...words.filter((word) => word.length < 256), ...listed]) {
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) files.put(path, new Uint8Array(readFileSync(path)));
}

const prolog = new Prolog(module, files, words.includes("--iso"));
prolog.open(words, {
    read(capacity) {
        const bytes = new Uint8Array(capacity);
        return bytes.subarray(0, readSync(0, bytes));
    },
    write(stream, bytes) {
        for (let done = 0; done < bytes.length; ) done += writeSync(stream === "output" ? 1 : 2, bytes, done);
        return true;
    },
});
let status;
while ((status = prolog.run(20000)) === Status.Paused) {
    if (prolog.napSeconds) await setTimeout(prolog.napSeconds * 1000);
}
process.exit(status === Status.Halted ? prolog.exitStatus : 124);
