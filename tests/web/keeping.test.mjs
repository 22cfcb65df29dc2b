// keeping.test.mjs: nothing is lost, by a reload, a second tab, bad storage, a file or a link.
// The files in samples/ are frozen: every later version of the page must read them.
import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import { address, pageTest, sample, shows } from "./browser.mjs";

const copyOf = (tab) => tab.page.locator(".copy:visible");

pageTest("edits survive a reload, and picking the example again", async (open) => {
    const tab = await open();
    await tab.editor.fill("mine(1).");
    await tab.query.fill("mine(X).");
    await tab.reload();
    assert.equal(await tab.editor.inputValue(), "mine(1).");
    assert.equal(await tab.query.inputValue(), "mine(X).");
    await tab.menu.selectOption({ label: "Eight queens" });
    await shows(copyOf(tab), "noattack");
    await tab.editor.fill("mine(2).");
    await tab.command("Rename program…");
    await tab.name("Second");
    await tab.command("Rename this file…");
    await tab.name("two");
    await shows(tab.page.getByRole("tab"), "two.pl");
    assert.deepEqual(await tab.ownPrograms(), ["Eight queens (my copy)", "Second"]);
    await tab.command("Delete program…");
    await tab.button("Delete").click();
    await tab.reload();
    assert.deepEqual(await tab.ownPrograms(), ["Eight queens (my copy)"]);
    await tab.menu.selectOption({ label: "Eight queens (my copy)" });
    assert.equal(await tab.editor.inputValue(), "mine(1).");
});

pageTest("two tabs follow each other, and a deletion leaves the other its text", async (open) => {
    const first = await open();
    await first.editor.fill("one.");
    const second = await open();
    await shows(copyOf(second), "one.");
    await second.editor.fill("two.");
    await shows(copyOf(first), "two.");
    await first.editor.fill("three.");
    await shows(copyOf(second), "three.");
    assert.equal(await second.notices.textContent(), "");

    await first.command("Delete program…");
    await first.button("Delete").click();
    await shows(second.notices, "Another tab has deleted this program");
    await second.editor.fill("four.");
    await second.reload();
    assert.equal(await second.editor.inputValue(), "four.");
});

pageTest("two tabs that edit at once keep both versions, and say so", async (open) => {
    const texts = async (tab) =>
        Object.values(await tab.stored())
            .flatMap((json) => JSON.parse(json).files?.[0].text ?? [])
            .sort();
    const first = await open();
    await first.editor.fill("start.");
    const deaf = await open({
        before: () => addEventListener("storage", (event) => event.stopImmediatePropagation()),
    });
    await first.editor.fill("first.");
    await deaf.page.waitForFunction(() => Object.values(localStorage).join().includes("first."));
    await deaf.editor.fill("deaf.");
    await shows(deaf.notices, "Both versions are kept");
    assert.deepEqual(await texts(deaf), ["deaf.", "first."]);

    // A tab that has not yet seen the last save writes over it.
    const [key, json] = Object.entries(await deaf.stored()).find(([, item]) =>
        item.includes("first."),
    );
    await deaf.store({
        [key]: JSON.stringify({ ...JSON.parse(json.replace("first.", "late.")), revision: "late" }),
    });
    await shows(first.notices, "Both versions are kept");
    assert.deepEqual(await texts(first), ["deaf.", "first.", "late."]);
});

pageTest(
    "storage that is full or forbidden is reported, and the page still works",
    async (open) => {
        const full = await open();
        await full.page.evaluate(() => {
            for (let size = 2 ** 23; size >= 1; size /= 2)
                try {
                    localStorage.setItem(String(size), "x".repeat(size));
                } catch {
                    // A smaller piece may still fit.
                }
        });
        await full.editor.fill("kept.");
        await shows(full.notices, "cannot store your work");
        await shows(full.page.locator("#saved"), "Not saved");
        await full.menu.selectOption("example:zebra.pl");
        await full.menu.selectOption({ label: "Eight queens (my copy)" });
        await full.page.evaluate(() => localStorage.clear());
        await full.editor.press("End");
        await full.keys.type(" % now");
        await full.reload();
        assert.equal(await full.editor.inputValue(), "kept. % now");

        const forbidden = await open({
            before: () =>
                Object.defineProperty(window, "localStorage", {
                    get() {
                        throw new DOMException("no", "SecurityError");
                    },
                }),
        });
        await shows(forbidden.notices, "cannot store your work");
        await forbidden.editor.fill("p(1).");
        await forbidden.ask("p(X).");
        assert.deepEqual(await forbidden.answers(), ["X = 1."]);
    },
);

pageTest(
    "storage of version 1 opens, and what is damaged or newer is left untouched",
    async (open) => {
        const tab = await open();
        await tab.store(JSON.parse(sample("storage-1.json")));
        const later = await open();
        assert.equal(await later.editor.inputValue(), "parent(zoë, bob).\n");
        assert.equal(await later.button("Dark colours").getAttribute("aria-pressed"), "true");
        await later.query.press("ArrowUp");
        await later.keys.press("Enter");
        await shows(later.run, "Who = zoë.");

        const unreadable = {
            "hornlet.program.1": '{"version":1,"title":"cut sho',
            "hornlet.program.2": '{"version":2,"files":{}}',
            "hornlet.settings": '{"version":2}',
        };
        await later.store(unreadable);
        await later.reload();
        for (const words of [
            "is damaged",
            "was saved by a newer version",
            "settings come from a newer version",
        ])
            await shows(later.notices, words);
        await later.editor.fill("new.");
        await later.ask("new.");
        const stored = await later.stored();
        assert.deepEqual(stored, { ...stored, ...unreadable });
    },
);

pageTest("files download as they were opened, byte for byte", async (open) => {
    const tab = await open();
    const files = {
        "marked.pl": Buffer.from("\ufeffa('é').\r\nb.\r\n"),
        "latin.pl": Buffer.from(
            ":- encoding(iso_latin_1).\na('\xe9').\r\n% \x80\x81\x93\rb.\n",
            "latin1",
        ),
        "wide.pl": Buffer.from("\ufeffa('é').\r\n", "utf16le"),
    };
    await tab.openFiles(files);
    await shows(tab.page.getByRole("tab"), "wide.pl");
    await tab.reload();
    const download = () => tab.downloaded(() => tab.keys.press("Control+s"));
    for (const [name, bytes] of Object.entries(files)) {
        await tab.page.getByRole("tab", { name }).click();
        assert.deepEqual(await download(), { name, bytes });
        await tab.ask("a(X).");
        assert.deepEqual(await tab.answers(), ["X = é."]);
    }
    await tab.page.getByRole("tab", { name: "marked.pl" }).click();
    await tab.editor.press("Control+End");
    await tab.keys.type("c.\n");
    await tab.openFiles({ "marked.pl": "other." }, "Add files from disk…");
    await shows(tab.notices, "called marked_2.pl");
    await tab.page.getByRole("tab", { name: "marked.pl" }).click();
    assert.equal(String((await download()).bytes), "\ufeffa('é').\r\nb.\r\nc.\r\n");
});

pageTest("a link carries files and a query, runs nothing and overwrites nothing", async (open) => {
    const tab = await open();
    const shared = ":- writeln(ran).\np('ü').\n";
    await tab.editor.fill(shared);
    await tab.query.fill("p(X).");
    await tab.button("Share").click();
    await tab.page.getByRole("dialog").waitFor();
    const link = await tab.page.getByRole("textbox", { name: "Link" }).inputValue();
    await tab.button("Close").click();
    await tab.editor.fill("mine.");

    const reader = await open({
        fragment: link.slice(address.length),
        before: () => {
            const { postMessage } = Worker.prototype;
            window.jobs = 0;
            Worker.prototype.postMessage = function (message) {
                window.jobs += JSON.stringify(message).includes("writeln(ran)");
                postMessage.call(this, message);
            };
        },
    });
    await reader.reload();
    assert.equal(await reader.editor.inputValue(), shared);
    await shows(reader.checked, "Not checked");
    assert.equal(await reader.page.evaluate(() => window.jobs), 0);
    await reader.keys.press("Enter");
    await shows(reader.run, /ran[^]*X = ü/);
    assert.notEqual(await reader.page.evaluate(() => window.jobs), 0);
    await reader.editor.fill("theirs.");
    await reader.reload();
    assert.equal(await reader.editor.inputValue(), "theirs.");
    await reader.menu.selectOption({ label: "Eight queens (my copy)" });
    assert.equal(await reader.editor.inputValue(), "mine.");
});

pageTest("a link of version 1 opens, and a bad one gets a clear message", async (open) => {
    const link = sample("link-1.txt");
    const tab = await open({ fragment: link });
    await tab.keys.press("Enter");
    await shows(tab.run, "Who = zoë.");
    const huge = `#v1.${deflateSync(Buffer.alloc(20e6, " ")).toString("base64url")}`;
    for (const [fragment, words] of [
        [link.slice(0, -9), "damaged"],
        [huge, "more than 1 MB"],
        ["#v2.abc", "newer version"],
    ]) {
        await tab.page.goto(address + fragment);
        await shows(tab.notices, words);
        await shows(copyOf(tab), "consult(facts)");
    }
});
