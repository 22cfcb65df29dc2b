// prompt.test.mjs: answers, history, help, input, Stop, and text that must stay text.
import assert from "node:assert/strict";
import { pageTest, shows } from "./browser.mjs";

pageTest("a query runs the text that is in the editor", async (open) => {
    const tab = await open();
    await tab.editor.fill("colour(red).");
    await tab.ask("colour(C)");
    assert.deepEqual(await tab.answers(), ["C = red."]);
    await tab.editor.fill("colour(blue).");
    await tab.keys.press("Control+Enter");
    await shows(tab.run, "C = blue.");
    await tab.ask("colour(red).");
    await shows(tab.run, "false.");
    await tab.button("See why it fails").click();
    await shows(tab.run.locator(".report"), "colour(blue)");

    await tab.ask("assertz(seen(1)).");
    await tab.ask("seen(X).");
    assert.deepEqual(await tab.answers(), ["X = 1."]);
    await tab.button("Clear").click();
    await tab.ask("seen(X).");
    await shows(tab.run.locator(".message.error"), "seen/1");
});

pageTest("the arrows recall queries, also after a reload, and F1 gives help", async (open) => {
    const tab = await open();
    await tab.ask("X = 1.");
    await tab.ask("X = 2.");
    await tab.reload();
    await tab.query.fill("append");
    for (const [key, query] of [
        ["Up", "X = 2."],
        ["Up", "X = 1."],
        ["Down", "X = 2."],
        ["Down", "append"],
    ]) {
        await tab.keys.press(`Arrow${key}`);
        assert.equal(await tab.query.inputValue(), query);
    }
    await tab.keys.press("F1");
    await shows(tab.page.getByRole("dialog"), "Whole is Front followed by Back.");
});

pageTest(
    "a program that reads gets a line, and a file that it writes can be downloaded",
    async (open) => {
        const tab = await open();
        await tab.query.fill("write('Name? '), read(A), read(B).");
        await tab.editor.press("Control+Enter");
        await tab.reaches("waiting");
        await shows(tab.run.locator(".scroll"), "Name?");
        await tab.keys.type("ann.\n");
        await tab.button("End of input").click();
        await tab.reaches("ended");
        assert.deepEqual(await tab.answers(), ["A = ann,\nB = end_of_file."]);

        await tab.ask("tell('out.txt'), write(hello), told.");
        assert.equal(
            String((await tab.downloaded(() => tab.button("Download out.txt").click())).bytes),
            "hello",
        );
    },
);

pageTest("Stop ends a loop and a flood, and loses no text", async (open) => {
    const tab = await open();
    const text = "spin :- spin.\nflood :- between(1, inf, N), writeln(N), fail.\n";
    await tab.editor.fill(text);
    await tab.ask("spin.", "Run", "running");
    await tab.keys.press("Escape");
    await shows(tab.run, "Stopped.");
    await tab.button("Look for a loop").click();
    await shows(tab.run, "The search never ends");

    await tab.ask("flood.", "Run", "running");
    await tab.button("Download all of it").waitFor();
    await tab.button("Stop").click();
    await tab.reaches("ended");
    assert.ok((await tab.run.textContent()).length < 200_000);
    const lines = String(
        (await tab.downloaded(() => tab.button("Download all of it").click())).bytes,
    ).split("\n");
    assert.ok(lines.slice(0, -3).every((line, index) => line === String(index + 1)));
    await shows(tab.run, lines.at(-4));

    await tab.ask("between(1, inf, N).", "Run", "more");
    await tab.button("All answers").click();
    await tab.button("Download all of it").nth(1).waitFor();
    await tab.ask("X = 1.");
    assert.deepEqual(await tab.answers(), ["X = 1."]);
    assert.equal(await tab.editor.inputValue(), text);
});

pageTest("a full heap is a message", async (open) => {
    const tab = await open();
    await tab.editor.fill("grow(List) :- grow([x|List]), use(List).\nuse(_).\n");
    await tab.ask("grow([]).");
    await shows(tab.run.locator(".message.error"), /stack|memory/i);
    await tab.ask("use(1).");
    assert.deepEqual(await tab.answers(), ["true."]);
});

pageTest("markup in a program stays text, in every view and in the SVG", async (open) => {
    const tab = await open();
    const markup = "</text><img src=x onerror=alert(1)>";
    await tab.openFiles({ "<img src=x>.pl": `p('${markup}').\nq :- '${markup}'(1).\n` });
    await shows(tab.page.locator("#findings"), markup);
    for (const tool of ["Run", "Why?", "Why not?", "Why wrong?", "Step", "Search tree"]) {
        await tab.query.fill(tool === "Why not?" ? "p(X), X = 1." : "p(X), write(X).");
        await tab.button(tool).click();
        if (tool === "Step") await tab.button("To answer").click();
        await shows(tab.run, markup);
    }
    assert.equal(await tab.page.locator("img").count(), 0);
    const { bytes } = await tab.downloaded(() => tab.button("Download SVG").click());
    const picture = await tab.page.evaluate((svg) => {
        const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
        return {
            text: root.textContent,
            strangers: root.querySelectorAll("img, parsererror").length,
        };
    }, String(bytes));
    assert.ok(picture.text.includes(markup));
    assert.equal(picture.strangers, 0);
});
