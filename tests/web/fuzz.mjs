// fuzz.mjs: fuzzes the decoder of links. The tests run a few rounds, and this runs more:
//
//     node tests/web/fuzz.mjs ROUNDS [SEED]
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { decodeLink, encodeLink } from "./modules.mjs";

const SEED_JSON = JSON.stringify({
    title: "Family",
    files: [
        { name: "a.pl", text: "p('é').\r\n", encoding: "windows-1252" },
        { name: "b.pl", text: "😀" },
    ],
    query: "p(X).",
});
const SPLINTERS = [
    "",
    '"',
    "\\",
    "\\ud800",
    "\\u0000",
    "null",
    "[]",
    "{}",
    "/",
    "..",
    "a",
    "%",
    "é",
    "λ",
    ',"__proto__":1',
];

/** Gives a function for whole numbers below a limit, the same ones for the same seed. */
export function randomNumbers(seed) {
    let state = seed;
    return (limit) => (state = (state * 48271) % 2147483647) % limit;
}

function mutated(text, random) {
    const start = random(text.length),
        copied = text.slice(random(text.length)).slice(0, random(30));
    const inserted = [
        copied,
        String.fromCharCode(random(128)),
        SPLINTERS[random(SPLINTERS.length)],
    ][random(3)];
    return text.slice(0, start) + inserted + text.slice(start + random(random(5) ? 3 : 300));
}

/** Gives how often each outcome was seen. */
export async function fuzz(rounds, seed) {
    const random = randomNumbers(seed),
        outcomes = { opened: 0, damaged: 0, newer: 0, huge: 0 };
    const pack = (json) => `v1.${deflateSync(json).toString("base64url")}`;
    const original = await decodeLink(pack(SEED_JSON));
    for (let round = 0; round < rounds; round++) {
        // Damage on the way hardly ever gets past the checksum, so half the rounds damage the JSON.
        const isInTransit = round % 2 === 0;
        const fragment = isInTransit
            ? mutated(pack(SEED_JSON), random)
            : pack(mutated(SEED_JSON, random));
        const result = await decodeLink(fragment);
        const outcome = typeof result === "string" ? result : "opened";
        assert.ok(outcome in outcomes, fragment);
        outcomes[outcome]++;
        if (outcome !== "opened") continue;
        if (isInTransit) assert.deepEqual(result, original, fragment);
        assert.deepEqual(await decodeLink(await encodeLink(result)), result, fragment);
        assert.equal(
            new Set(result.files.map(({ name }) => name)).size,
            result.files.length,
            fragment,
        );
        for (const { name } of result.files) assert.match(name, /^[^/\\\0]+$/, fragment);
    }
    return outcomes;
}

if (process.argv[1] === fileURLToPath(import.meta.url))
    console.log(await fuzz(Number(process.argv[2] ?? 100_000), Number(process.argv[3] ?? 1)));
