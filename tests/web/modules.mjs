// modules.mjs: the page's modules that need no browser, as `.ci/release web` has compiled them.
import { createRequire } from "node:module";

const require = createRequire(
    new URL("../../build-release/web/src/web/modules/page/", import.meta.url),
);

export const { decodeLink, encodeLink } = require("./link.js");
export const { decodeFile, editedFile, encodeFile, shownText } = require("./files.js");
export const { indentationAfter, loadedNames, tokenize } = require("./syntax.js");
export const { layOut } = require("./tree_layout.js");
