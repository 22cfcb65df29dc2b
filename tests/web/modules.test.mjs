// modules.test.mjs: the parts of the page that need no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fuzz, randomNumbers } from "./fuzz.mjs";
import * as page from "./modules.mjs";

test("a mutated link opens as a sound program, or is refused", async () => {
    const { opened, damaged } = await fuzz(1000, 1);
    assert.ok(opened > 0 && damaged > 0);
});

test("a program that is too large gets no link", async () => {
    assert.equal(
        await page.encodeLink({
            title: "",
            query: "",
            files: [{ name: "a.pl", text: "a".repeat(1e6) }],
        }),
        undefined,
    );
});

test("any bytes decode and encode to themselves, and an edit shows as it was typed", () => {
    const random = randomNumbers(1);
    const pieces = [
        [0xff, 0xfe],
        [0xfe, 0xff],
        [0xef, 0xbb, 0xbf],
        [13],
        [10],
        [13, 10],
        [97],
        [0],
        [0xe9],
        [0xc3, 0xa9],
        [0xd8],
    ];
    for (let round = 0; round < 3000; round++) {
        const bytes = Uint8Array.from(
            Array.from({ length: random(8) }, () => pieces[random(pieces.length)]).flat(),
        );
        const file = page.decodeFile("a.pl", bytes),
            shown = page.shownText(file);
        assert.deepEqual(page.encodeFile(file), bytes);
        assert.deepEqual(page.editedFile(file, shown), file);
        const typed =
            shown.slice(0, random(6)) + ["\n", "x", "\n\n"][random(3)] + shown.slice(random(6));
        assert.equal(page.shownText(page.editedFile(file, typed)), typed);
    }
});

test("an edit keeps the other lines' ends, and the encoding while it can", () => {
    const file = { name: "a.pl", text: "é\r\nb\nc\rd", encoding: "windows-1252" };
    assert.deepEqual(page.editedFile(file, "é\nb\nnew\nc\nd"), {
        ...file,
        text: "é\r\nb\nnew\r\nc\rd",
    });
    assert.deepEqual(page.editedFile(file, "λ\nb\nc\nd"), {
        ...file,
        text: "λ\r\nb\nc\rd",
        encoding: "utf-8",
    });
});

test("quotes and character codes hide brackets, stops and comments", () => {
    const texts = page
        .tokenize("p(0'(, 0''', 'it\\'s %', \"a. b\", 1.5e3) :- X =.. Y. /* ) */")
        .map(({ text }) => text);
    assert.deepEqual(
        texts.join("·"),
        "p·(·0'(·,·0'''·,·'it\\'s %'·,·\"a. b\"·,·1.5e3·)·:-·X·=..·Y·.·/* ) */",
    );
});

test("a new line starts under what it continues", () => {
    for (const [before, width] of [
        ["p.", 0],
        ["p :-", 4],
        ["p :-\n  q,", 2],
        ["p :-\n    (   a", 8],
        ["p :-\n    q(a,\n      b),", 4],
        ["p([", 4],
        ["p :-\n    q. % end", 0],
    ])
        assert.equal(page.indentationAfter(before), " ".repeat(width), before);
});

test("only a directive that loads names a file", () => {
    const text =
        ":- [a, 'b.pl'].\n:- use_module(library(lists)).\n:- dynamic c/1.\n" +
        "p :- consult(d).\n:- include(e).";
    assert.deepEqual(page.loadedNames(text), ["a", "b.pl", "e"]);
});

test("no two boxes of a tree overlap, and all are in the picture", () => {
    const random = randomNumbers(2);
    const tree = (depth) => ({
        label: "l".repeat(random(30)),
        lines: ["g".repeat(1 + random(60))],
        children: Array.from({ length: depth && random(4) }, () => tree(depth - 1)),
    });
    for (let round = 0; round < 50; round++) {
        const { boxes, width } = page.layOut(tree(5), new Set(), (text) => 7 * text.length);
        const taken = [];
        for (const box of boxes) {
            const reach = Math.max(box.width, box.labelWidth) / 2;
            assert.ok(box.x - reach > (taken[box.level] ?? 0) && box.x + reach < width);
            taken[box.level] = box.x + reach;
        }
    }
});
