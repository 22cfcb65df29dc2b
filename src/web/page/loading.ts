// loading.ts: which file a query consults: the one in the editor, or else the one that loads it.
//
// So following a link into a helper file, and mending it there, does not take the query's own
// predicates away.
import type { Program as EngineProgram } from "../protocol";
import { shownText, type SourceFile } from "./files";
import { loadedNames } from "./syntax";

/** An edit makes a new SourceFile, so what is known of one stays true. */
const namesIn = new WeakMap<SourceFile, string[]>();

/** The file, and all that it loads, directly or not. */
export function filesLoadedBy(file: SourceFile, files: readonly SourceFile[]): SourceFile[] {
    const reached = new Set([file]);
    for (const loader of reached) {
        const names = namesIn.get(loader) ?? loadedNames(shownText(loader));
        namesIn.set(loader, names);
        for (const other of files)
            if (names.some((name) => other.name === name || other.name === `${name}.pl`))
                reached.add(other);
    }
    return [...reached];
}

export function fileToConsult(shown: SourceFile, files: readonly SourceFile[]): SourceFile {
    if (files.length === 1) return shown;
    const reach = (file: SourceFile) => {
        const loaded = filesLoadedBy(file, files);
        return loaded.includes(shown) ? loaded.length : 0;
    };
    return files.reduce((best, file) => (reach(file) > reach(best) ? file : best), shown);
}

/** The engine gets every file as UTF-8, so one in Latin-1 must not go on saying that it is. */
function engineText(file: SourceFile): string {
    const text = shownText(file);
    if (file.encoding !== "windows-1252") return text;
    return text.replace(/(?<=^:- *encoding\()\w+/m, (name) => "utf8".padEnd(name.length));
}

export function forEngine(shown: SourceFile, files: readonly SourceFile[]): EngineProgram {
    return {
        files: files.map((file) => ({ name: file.name, text: engineText(file) })),
        consult: [fileToConsult(shown, files).name],
    };
}
