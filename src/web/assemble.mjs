// assemble.mjs: compiles the TypeScript, and puts all the parts of the page into one file.
//
//     node assemble.mjs ENGINE.wasm OUTPUT.html FOLDER_FOR_MODULES
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const [engine, output, modules] = process.argv.slice(2);
const web = dirname(fileURLToPath(import.meta.url));
const programs = join(web, "../../programs");
const read = (...parts) => readFileSync(join(...parts), "utf8");

/** One script from a CommonJS module and all that it requires. */
function bundle(entry) {
    const sources = new Map();
    const add = (name) => {
        if (sources.has(name)) return;
        sources.set(name, "");
        const source = read(modules, `${name}.js`).replace(/\brequire\("(\.[^"]*?)(?:\.js)?"\)/g, (_, path) => {
            const required = posix.join(posix.dirname(name), path);
            add(required);
            return `require("${required}")`;
        });
        sources.set(name, source);
    };
    add(entry);
    const definitions = [...sources].map(([name, source]) => `"${name}"(exports) {\n${source}},\n`);
    return `(() => {
const definitions = {\n${definitions.join("")}};
const modules = {};
function require(name) {
    if (!modules[name]) definitions[name]((modules[name] = {}));
    return modules[name];
}
require("${entry}");
})();\n`;
}

/** For engine/embedded.ts. With no `<`, nothing in it can end the element. */
function data(name, value) {
    const json = JSON.stringify(value).replaceAll("<", "\\u003c");
    return `<script type="application/json" id="hornlet-${name}">${json}</script>\n`;
}

function element(tag, text) {
    if (new RegExp(`</${tag}|<!--`, "i").test(text)) throw new Error(`this ${tag} would end its own element`);
    return `<${tag}>\n${text}</${tag}>`;
}

function replaced(page, marker, text) {
    const parts = page.split(marker);
    if (parts.length !== 2) throw new Error(`index.html must have ${marker} once`);
    return parts.join(text);
}

/** The licences ask for these in every copy: Hornlet's, its character tables' and its C library's. */
function notices() {
    const emscripten = execFileSync("em-config", ["EMSCRIPTEN_ROOT"], { encoding: "utf8" }).trim();
    const musl = read(emscripten, "system/lib/libc/musl/COPYRIGHT").split(/^-+$/m, 2).join("");
    const unicode = /^```text\n(COPYRIGHT.*?)^```/ms.exec(read(web, "../../docs/unicode.md"))[1];
    const texts = [read(web, "../../LICENSE"), `The character tables are modified from Unicode's data.\n${unicode}`, musl];
    return `<!--\n${texts.join("\n")}-->\n`;
}

const compiler = join(web, "node_modules/typescript/bin/tsc");
execFileSync(process.execPath, [compiler, "-p", web, "--noEmit", "false", "--outDir", modules], { stdio: "inherit" });

const names = readdirSync(programs).filter((name) => name.endsWith(".pl"));
const scripts = [
    data("examples", names.sort().map((name) => ({ name, text: read(programs, name) }))),
    data("worker", bundle("engine/worker")),
    data("engine", gzipSync(readFileSync(engine), { level: 9 }).toString("base64")),
    element("script", bundle("page/main")),
    notices(),
];
const styled = read(web, "page/index.html").replace(/<link rel="stylesheet" href="([^"]+)">/g, (_, name) =>
    element("style", read(web, "page", name)),
);
writeFileSync(output, replaced(styled, '<script src="main.js"></script>', scripts.join("")));
