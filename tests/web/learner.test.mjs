// learner.test.mjs: a learner's work from start to end, and each tool that shows why.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { pageTest, shows } from "./browser.mjs";

const BUGS = `road(a, b).
road(b, a).
reach(Town, Town).
reach(From, To) :- road(From, Next), reach(Next, To).

among(Item, [Item|_]) :- !.
among(Item, [_|Tail]) :- among(Item, Tail).
has_big(List) :- among(Item, List), Item > 9.

total([], 0).
total([Item|Tail], Sum) :- total(Tail, Rest), Sum is Rest - Item.
`;

pageTest("one key runs the queens, and two more give the rest", async (open) => {
    const tab = await open();
    await tab.keys.press("Enter");
    await tab.reaches("more");
    assert.deepEqual(await tab.answers(), ["S = [1/4, 2/2, 3/7, 4/3, 5/6, 6/8, 7/5, 8/1] ;"]);
    await tab.keys.press(";");
    await shows(tab.run, "S = [1/5, 2/2, 3/4, 4/7, 5/3, 6/8, 7/6, 8/1]");
    await tab.keys.press("*");
    await tab.reaches("ended");
    assert.equal((await tab.answers()).length, 92);
    assert.equal(await tab.query.inputValue(), "template(S), solution(S).");
});

pageTest("every example is in the menu, with a query that runs", async (open) => {
    const tab = await open();
    const names = readdirSync(new URL("../../programs", import.meta.url)).filter((name) =>
        name.endsWith(".pl"),
    );
    assert.equal(await tab.menu.locator("option").count(), names.length);
    for (const name of names) {
        await tab.menu.selectOption(`example:${name}`);
        await tab.query.press("Enter");
        await tab.run.locator(".answer, input").first().waitFor();
        assert.deepEqual(await tab.run.locator(".message").allTextContents(), [], name);
    }
    await tab.menu.selectOption("example:chess_check_test.pl");
    await tab.page.getByRole("tab", { name: "chess_check.pl" }).click();
    await tab.query.press("Enter");
    await shows(tab.run, "#12 should be checkmate: checkmate");
});

pageTest("a learner writes a program, mends it, tests it and hands it in", async (open) => {
    const tab = await open();
    await tab.command("New program");
    await tab.keys.type(
        "size([], 1).\nsize([_|Tail], Size) :-\nsize(Tail, Rest),\nSize = Rest + 1.\n",
    );
    await shows(tab.page.locator("#findings"), "`=`");
    await tab.button("Fix line 4").click();
    await shows(tab.checked, "No problems");

    await tab.button("New file").click();
    await tab.name("checks");
    await tab.editor.fill(
        ":- consult(main).\n:- begin_tests(size).\ntest(two, N == 2) :- size([a, b], N).\n" +
            ":- end_tests(size).\n",
    );
    await tab.button("Tests").click();
    await shows(tab.run.locator(".tests"), /failed\s*size:two\s*checks.pl:3/);

    await tab.ask("size([a], 2).", "Why wrong?", "waiting");
    await shows(tab.run, "size([], 1)");
    await tab.button("No").click();
    await shows(tab.run, "The fault is in this clause");
    await tab.run.getByRole("link", { name: "main.pl:1" }).click();
    assert.equal(await tab.litLine(), "main.pl:1");
    for (let column = 0; column < "size([], ".length; column++) await tab.keys.press("ArrowRight");
    await tab.keys.press("Delete");
    await tab.keys.type("0");
    await tab.button("Tests").click();
    await shows(tab.run.locator(".tests"), /passed\s*size:two/);

    await tab.reload();
    const { name, bytes } = await tab.downloaded(() => tab.command("Download this file"));
    assert.equal(name, "main.pl");
    assert.equal(
        String(bytes),
        "size([], 0).\nsize([_|Tail], Size) :-\n    size(Tail, Rest),\n    Size is Rest + 1.\n",
    );
});

pageTest("proofs, failures and loops lead to their lines", async (open) => {
    const tab = await open();
    await tab.editor.fill(BUGS);
    for (const [query, tool, words, line] of [
        ["total([2], S).", "Why?", "-2 is 0-2", 10],
        ["has_big([3, 12]).", "Why not?", "3>9 fails", 8],
        ["reach(a, b).", "Loops?", "never runs out of answers", 3],
    ]) {
        await tab.query.fill(query);
        await tab.button(tool).click();
        await shows(tab.run, words);
        await tab.run
            .getByRole("link", { name: `queens1.pl:${line}`, exact: true })
            .first()
            .click();
        assert.equal(await tab.litLine(), `queens1.pl:${line}`);
    }
});

pageTest("the search tree shows cuts, and zooms, folds and downloads", async (open) => {
    const tab = await open();
    await tab.editor.fill(BUGS);
    await tab.ask("has_big([3, 12]).", "Search tree");
    const picture = tab.run.getByRole("tree"),
        nodes = picture.getByRole("treeitem");
    await shows(picture.locator(".node.kind-cut"), "cut off");
    await picture.locator(".node.kind-cut .box").click();
    assert.equal(await tab.litLine(), "queens1.pl:6");

    const width = async () => (await picture.boundingBox()).width;
    const fitted = await width();
    await tab.button("Zoom in").click();
    assert.ok((await width()) > fitted);
    await tab.button("Fit").click();

    const whole = await nodes.count();
    await picture.locator(".folder").first().click();
    assert.equal(await nodes.count(), 1);
    await tab.keys.press("ArrowRight");
    assert.equal(await nodes.count(), whole);
    await tab.keys.press("ArrowDown");
    await tab.keys.press("Enter");
    assert.equal(await tab.litLine(), "queens1.pl:8");

    const { name, bytes } = await tab.downloaded(() => tab.button("Download SVG").click());
    assert.equal(name, "search-tree.svg");
    assert.match(String(bytes), /^<svg[^]*cut off[^]*<\/svg>/);

    await tab.ask("reach(a, c).", "Search tree");
    const first = await nodes.count();
    await tab.button("Search further").click();
    await nodes.nth(first).waitFor();
});

pageTest("the stepper lights lines and shows bindings, forwards and back", async (open) => {
    const tab = await open();
    await tab.editor.fill("twice(X, Y) :-\n    write(hello),\n    Y is 2 * X.\n");
    await tab.ask("twice(4, Z).", "Step", "waiting");
    const now = tab.run.locator(".trail li").last(),
        bindings = tab.run.getByRole("table");
    await shows(now, /^Call\s*twice\(4, /);
    for (let count = 0; count < 5; count++) await tab.keys.press("ArrowRight");
    await shows(now, /^Exit\s*8 is 2\*4/);
    assert.equal(await tab.litLine(), "queens1.pl:3");
    await shows(bindings, /X\s*4\s*Y\s*8/);
    await shows(tab.run.locator(".stepper .stream-output"), "hello");
    for (let count = 0; count < 3; count++) await tab.button("Back").click();
    await shows(now, /^Call\s*write\(hello\)/);
    assert.equal(await tab.litLine(), "queens1.pl:2");
    await shows(bindings, /X\s*4\s*Y\s*unbound/);
    assert.equal(await tab.run.locator(".stepper .stream-output").count(), 0);
    await tab.button("Skip").click();
    await shows(now, /^Exit\s*write\(hello\)/);
    await tab.button("To answer").click();
    await shows(now, /^Answer\s*Z = 8/);
});
