// editor.test.mjs: the editor, and the page for a keyboard, a screen reader, a phone and the dark.
import assert from "node:assert/strict";
import { pageTest, shows } from "./browser.mjs";

pageTest("the editor numbers, colours, matches, indents and undoes", async (open) => {
    const tab = await open();
    const texts = (selector) => tab.page.locator(`.editor ${selector}`).allTextContents();
    await tab.editor.fill("");
    await tab.keys.type("p(X) :- % why\nq([X, ')'])");
    assert.deepEqual(await texts(".numbers"), ["1\n2"]);
    assert.deepEqual(await texts(".copy div"), ["p(X) :- % why", "    q([X, ')'])"]);
    assert.deepEqual(await texts(".copy span"), ["p", "X", ":-", "% why", "X", "')'"]);
    assert.deepEqual(await texts(".overlay:has(.matched)"), ["    q([X, ')'])", "    q("]);

    const typed = await tab.editor.inputValue();
    await tab.keys.press("Control+a");
    await tab.keys.press("Tab");
    assert.equal(await tab.editor.inputValue(), typed.replace(/^/gm, "    "));
    await tab.keys.press("Control+z");
    assert.equal(await tab.editor.inputValue(), typed);
    await tab.keys.press("Shift+Tab");
    assert.deepEqual(await texts(".copy div"), ["p(X) :- % why", "q([X, ')'])"]);

    await tab.button("New file").click();
    await tab.keys.press("Enter");
    await shows(tab.page.getByRole("tab", { selected: true }), "more.pl");
    await tab.keys.press("Control+z");
    await shows(tab.page.getByRole("tab", { selected: true }), "queens1.pl");
    assert.equal(await tab.editor.inputValue(), typed);
});

pageTest(
    "a finding has the terminal's words, its place, and a fix that can be undone",
    async (open) => {
        const tab = await open();
        const text = "even('😀', N) :- N mod 2 = 0.\n";
        await tab.editor.fill(text);
        await shows(tab.checked, "1 warning");
        assert.deepEqual(await tab.page.locator("#findings p").allTextContents(), [
            "warning: `=` does not work out `N mod 2`, so it never equals a number",
            "help: compare numbers with `=:=`",
        ]);
        assert.equal(await tab.page.locator(".overlay .warning").textContent(), "N mod 2 = 0");
        await tab.button("Fix line 1").click();
        assert.equal(await tab.editor.inputValue(), "even('😀', N) :- N mod 2 =:= 0.\n");
        await shows(tab.checked, "No problems");
        await tab.keys.press("Control+z");
        assert.equal(await tab.editor.inputValue(), text);
        await tab.editor.fill("p :- q(1.\n");
        await shows(tab.checked, "1 error");
    },
);

pageTest("Tab goes round the whole page, and every stop has a name", async (open) => {
    const tab = await open();
    const text = await tab.editor.inputValue();
    const focused = () =>
        tab.page.evaluate(() => document.activeElement.id || document.activeElement.ariaLabel);
    const visited = [];
    do {
        await tab.keys.press("Tab");
        visited.push(await focused());
    } while (visited.at(-1) !== "query" && visited.length < 50);
    for (const stop of [
        "run-query",
        "run-tests",
        "programs",
        "share",
        "Text of queens1.pl",
        "query",
    ])
        assert.ok(visited.includes(stop), stop);
    assert.equal(await tab.editor.inputValue(), text);

    await tab.editor.press("%");
    await tab.keys.press("Escape");
    await tab.keys.press("Tab");
    assert.equal(await focused(), "divider");

    await tab.ask("X = 1 ; X = 2.", "Run", "more");
    await shows(tab.page.locator("[aria-live]"), "X = 1");
    const controls = (await tab.page.locator("body").ariaSnapshot()).match(
        /- (button|textbox|combobox|tab|separator)\b.*/g,
    );
    assert.deepEqual(
        controls.filter((control) => !/ "\w/.test(control)),
        [],
    );
});

pageTest(
    "on a phone in the dark, nothing is wider than the screen",
    async (open) => {
        const tab = await open();
        for (const [tool, state] of [
            ["Run", "more"],
            ["Why?", "more"],
            ["Step", "waiting"],
            ["Search tree", "ended"],
        ]) {
            await tab.button(tool).tap();
            await tab.reaches(state);
        }
        const overflows = await tab.page.evaluate(() =>
            [document.documentElement, document.getElementById("transcript")].map(
                (box) => box.scrollWidth - box.clientWidth,
            ),
        );
        assert.deepEqual(overflows, [0, 0]);

        const paper = () =>
            tab.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
        assert.equal(await paper(), "rgb(20, 24, 31)");
        await tab.button("Dark colours").tap();
        await tab.reload();
        assert.equal(await paper(), "rgb(255, 255, 255)");
    },
    { viewport: { width: 320, height: 640 }, hasTouch: true, colorScheme: "dark" },
);
