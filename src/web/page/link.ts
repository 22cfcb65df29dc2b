// link.ts: the part of a link after `#`: a version, and a program as compressed JSON. docs/page.md
// has the format. Nothing here touches the page, so that it can be fuzzed under Node.
import { parseObject, readProgram, type Program } from "./program";

const VERSION = 1;
/** The most bytes of JSON. Unpacking stops there, so a short link cannot fill the memory. */
const LARGEST = 1_000_000;
/** Browsers refuse an address of about two million characters. */
const LONGEST = 1_500_000;

export type LinkFault = "damaged" | "newer" | "huge";

async function transformed(
    bytes: Uint8Array<ArrayBuffer>,
    stream: CompressionStream | DecompressionStream,
    most: number,
): Promise<Uint8Array | "huge"> {
    const reader = new Blob([bytes])
        .stream()
        .pipeThrough<Uint8Array<ArrayBuffer>>(stream)
        .getReader();
    const pieces: Uint8Array<ArrayBuffer>[] = [];
    let size = 0;
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        size += piece.value.length;
        if (size > most) {
            await reader.cancel();
            return "huge";
        }
        pieces.push(piece.value);
    }
    return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

/** The fragment for a program, or nothing if no page would open it for its size. */
export async function encodeLink({ title, files, query }: Program): Promise<string | undefined> {
    const json = new TextEncoder().encode(JSON.stringify({ title, files, query }));
    const packed =
        json.length > LARGEST
            ? "huge"
            : await transformed(json, new CompressionStream("deflate"), LARGEST);
    if (packed === "huge") return undefined;
    const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
    return `v${VERSION}.` + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function decodeLink(fragment: string): Promise<Program | LinkFault> {
    if (fragment.length > LONGEST) return "huge";
    const [start, version] = /^v([1-9]\d*)\./.exec(fragment) ?? [];
    if (start === undefined) return "damaged";
    if (Number(version) > VERSION) return "newer";
    try {
        const binary = atob(fragment.slice(start.length).replaceAll("-", "+").replaceAll("_", "/"));
        const packed = Uint8Array.from(binary, (character) => character.charCodeAt(0));
        const json = await transformed(packed, new DecompressionStream("deflate"), LARGEST);
        if (json === "huge") return json;
        return (
            readProgram(
                parseObject(new TextDecoder("utf-8", { fatal: true }).decode(json)) ?? {},
            ) ?? "damaged"
        );
    } catch {
        return "damaged";
    }
}
