// browser.mjs: opens the page from disk with no network, and does there what a reader does.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, test } from "node:test";

const { chromium } = createRequire(new URL("../../src/web/", import.meta.url))("playwright-core");

export const address = new URL("../../build/release/hornlet.html", import.meta.url).href;

let launched;
after(async () => (await launched)?.close());

function launch() {
    const executablePath = execFileSync("sh", ["-c", "command -v chromium"], {
        encoding: "utf8",
    }).trim();
    return (launched ??= chromium.launch({
        executablePath,
        args: ["--disable-gpu", "--disable-quic"],
    }));
}

export function sample(name) {
    return readFileSync(new URL(`samples/${name}`, import.meta.url), "utf8").trim();
}

/** Waits until the element has this text, or one that matches. */
export async function shows(locator, text) {
    try {
        await locator.filter({ hasText: text }).first().waitFor();
    } catch (cause) {
        throw new Error(
            `expected ${text} in ${(await locator.allInnerTexts()).join().slice(-2000)}`,
            { cause },
        );
    }
}

class Tab {
    constructor(page) {
        this.page = page;
        this.keys = page.keyboard;
        this.editor = page.getByRole("textbox", { name: /^Text of/ });
        this.query = page.getByRole("textbox", { name: "Query" });
        this.menu = page.getByRole("combobox");
        this.notices = page.locator("#notices");
        this.checked = page.locator("#checked");
        this.run = page.locator(".run").last();
    }

    button(name) {
        return this.page.getByRole("button", { name, exact: true });
    }

    ready() {
        return this.page.locator("body[data-ready]").waitFor();
    }

    async reload() {
        await this.page.reload();
        await this.ready();
    }

    /** Waits until the last run is `more`, `waiting` or `ended`. */
    reaches(state) {
        return this.page.locator(`.run:last-child[data-state=${state}]`).waitFor();
    }

    async ask(query, tool = "Run", state = "ended") {
        await this.query.fill(query);
        await this.button(tool).click();
        await this.reaches(state);
    }

    answers() {
        return this.run.locator(".answer pre").allTextContents();
    }

    async command(name) {
        await this.page.getByText("File", { exact: true }).click();
        await this.button(name).click();
    }

    async name(text) {
        await this.page.getByRole("textbox", { name: "Name" }).fill(text);
        await this.keys.press("Enter");
    }

    async openFiles(files, command = "Open from disk…") {
        const [chooser] = await Promise.all([
            this.page.waitForEvent("filechooser"),
            this.command(command),
        ]);
        await chooser.setFiles(
            Object.entries(files).map(([name, content]) => ({
                name,
                mimeType: "text/plain",
                buffer: Buffer.from(content),
            })),
        );
    }

    async downloaded(action) {
        const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
        return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    }

    ownPrograms() {
        return this.page.locator("optgroup[label='Your programs'] option").allTextContents();
    }

    /** The shown file and its lit line, like `a.pl:3`. */
    async litLine() {
        const line = await this.page
            .locator(".lit:visible")
            .evaluate((lit) => lit.style.getPropertyValue("--line"));
        const name = await this.page.getByRole("tab", { selected: true }).textContent();
        return `${name}:${Number(line) + 1}`;
    }

    stored() {
        return this.page.evaluate(() => ({ ...localStorage }));
    }

    store(items) {
        return this.page.evaluate((items) => {
            for (const [key, value] of Object.entries(items)) localStorage.setItem(key, value);
        }, items);
    }
}

/**
 * A test in a new profile. Its body gets `open`, which opens a tab. It also fails if the page
 * throws, logs an error, shows an alert or asks for anything from the network.
 */
export function pageTest(name, body, options = {}) {
    test(name, async () => {
        const context = await (
            await launch()
        ).newContext({ offline: true, viewport: { width: 1280, height: 800 }, ...options });
        const faults = [];
        context.on("weberror", (error) => faults.push(error.error().stack));
        context.on(
            "console",
            (message) => message.type() === "error" && faults.push(message.text()),
        );
        context.on(
            "request",
            (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()),
        );
        context.on("dialog", (dialog) => {
            if (dialog.type() !== "beforeunload") faults.push(dialog.message());
            void dialog.accept();
        });
        const open = async ({ fragment = "", before } = {}) => {
            const tab = new Tab(await context.newPage());
            if (before) await tab.page.addInitScript(before);
            await tab.page.goto(address + fragment);
            await tab.ready();
            return tab;
        };
        try {
            await body(open);
        } finally {
            await context.close();
            assert.deepEqual(faults, []);
        }
    });
}
