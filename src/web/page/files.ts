// files.ts: a file as bytes, and as the text that an editor shows.
//
// A file's `text` keeps its byte order mark and its line ends, so it encodes to the bytes that it
// came from. A textarea has neither, so an edit is merged back into the lines that it left alone.

export const ENCODINGS = ["utf-8", "utf-16le", "utf-16be", "windows-1252"] as const;
export type Encoding = (typeof ENCODINGS)[number];

export interface SourceFile {
    name: string;
    text: string;
    encoding: Encoding;
}

const MARK = "\ufeff";
const LINE_END = /\r\n?|\n/g;

/** Windows-1252 has a character for each of the 256 bytes, so it reads any file without loss. */
function westernCharacters(): string {
    return new TextDecoder("windows-1252").decode(
        Uint8Array.from({ length: 256 }, (_, byte) => byte),
    );
}

export function decodeFile(name: string, bytes: Uint8Array): SourceFile {
    const start = bytes.subarray(0, 2).join();
    const encoding = start === "255,254" ? "utf-16le" : start === "254,255" ? "utf-16be" : "utf-8";
    try {
        return {
            name,
            encoding,
            text: new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes),
        };
    } catch {
        return {
            name,
            encoding: "windows-1252",
            text: new TextDecoder("windows-1252").decode(bytes),
        };
    }
}

export function encodeFile({ text, encoding }: SourceFile): Uint8Array<ArrayBuffer> {
    if (encoding === "utf-8") return new TextEncoder().encode(text);
    if (encoding === "windows-1252") {
        const characters = westernCharacters();
        return Uint8Array.from(text, (character) => characters.indexOf(character));
    }
    const units = new DataView(new ArrayBuffer(2 * text.length));
    for (let index = 0; index < text.length; index++)
        units.setUint16(2 * index, text.charCodeAt(index), encoding === "utf-16le");
    return new Uint8Array(units.buffer);
}

export function canEncode(text: string, encoding: Encoding): boolean {
    if (encoding !== "windows-1252") return true;
    const characters = westernCharacters();
    return [...new Set(text)].every((character) => characters.includes(character));
}

export function shownText(file: SourceFile): string {
    return file.text.replace(/^\ufeff/, "").replace(LINE_END, "\n");
}

/** How many items two lists share at their start, and then at their end. */
export function sharedEnds<T>(first: readonly T[], second: readonly T[]): [number, number] {
    const most = Math.min(first.length, second.length);
    let head = 0,
        tail = 0;
    while (head < most && first[head] === second[head]) head++;
    while (head + tail < most && first.at(-1 - tail) === second.at(-1 - tail)) tail++;
    return [head, tail];
}

/** The file after its shown text has become `shown`. New lines end as the first line does. */
export function editedFile(file: SourceFile, shown: string): SourceFile {
    const ends = file.text.match(LINE_END) ?? [];
    const before = shownText(file).split("\n"),
        after = shown.split("\n");
    const [head, tail] = sharedEnds(before, after);
    const endOf = (line: number): string | undefined => {
        if (line < head || before.length === after.length) return ends[line];
        return line >= after.length - tail ? ends[line + before.length - after.length] : undefined;
    };
    const body = after.map((text, line) =>
        line + 1 < after.length ? text + (endOf(line) ?? ends[0] ?? "\n") : text,
    );
    // A line that ends in CR, and an empty one that ends in LF, would be read back as one line.
    const merges = body.some((text, line) => text === "\n" && body[line - 1]?.endsWith("\r"));
    const text = (file.text.startsWith(MARK) ? MARK : "") + (merges ? shown : body.join(""));
    return {
        name: file.name,
        text,
        encoding: canEncode(text, file.encoding) ? file.encoding : "utf-8",
    };
}

export function isFileName(name: string): boolean {
    return /^[^\p{Cc}\p{Cs}/\\]{1,120}$/u.test(name) && !/^\.\.?$/.test(name);
}

/** `name`, or else `name_2` and so on, with the same extension. */
export function freeName(name: string, taken: readonly string[]): string {
    let free = name;
    for (let number = 2; taken.includes(free); number++)
        free = name.replace(/(\.\w+)?$/, `_${number}$&`);
    return free;
}
