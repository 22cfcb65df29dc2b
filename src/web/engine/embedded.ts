// embedded.ts: what the build has put into the page, each in a script element that is only data.
import type { SourceFile } from "../protocol";

function embedded(name: string): unknown {
    const text = document.getElementById(`hornlet-${name}`)?.textContent;
    if (!text) throw new Error(`this page is damaged: it lacks its ${name}`);
    return JSON.parse(text);
}

/** The Prolog files of programs/, in the order of their names. */
export function examples(): readonly SourceFile[] {
    return embedded("examples") as SourceFile[];
}

export function workerScript(): string {
    return embedded("worker") as string;
}

/** The engine is compressed with gzip, and then written in base 64. */
export async function compileEngine(): Promise<WebAssembly.Module> {
    const letters = atob(embedded("engine") as string);
    const packed = new Uint8Array(letters.length);
    for (let index = 0; index < letters.length; index++) packed[index] = letters.charCodeAt(index);
    const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}
