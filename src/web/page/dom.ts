// dom.ts: making and finding elements. Every string becomes a text node, so nothing is ever read as
// HTML.

export type Child = Node | string;
type Attributes = Record<string, string | number>;

function fill<T extends Element>(made: T, attributes: Attributes, children: Child[]): T {
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
    for (const child of children) made.append(child);
    return made;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    attributes: Attributes = {},
    children: Child[] = [],
): HTMLElementTagNameMap[Tag] {
    return fill(document.createElement(tag), attributes, children);
}

export function shape<Tag extends keyof SVGElementTagNameMap>(
    tag: Tag,
    attributes: Attributes = {},
    children: Child[] = [],
): SVGElementTagNameMap[Tag] {
    return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(
    label: string,
    action: () => void,
    attributes: Attributes = {},
): HTMLButtonElement {
    const made = element("button", { type: "button", ...attributes }, [label]);
    made.addEventListener("click", action);
    return made;
}

/** The element of index.html with this id. */
export function part<T extends Element>(id: string, kind: new () => T): T {
    const found = document.getElementById(id);
    if (!(found instanceof kind)) throw new Error(`index.html has no ${kind.name} called ${id}`);
    return found;
}

export function onClick(id: string, action: () => void): HTMLButtonElement {
    const found = part(id, HTMLButtonElement);
    found.addEventListener("click", action);
    return found;
}

/** On a touch screen, the focus would raise a keyboard that nobody asked for. */
export function focusUnlessTouch(field: HTMLTextAreaElement): void {
    if (!matchMedia("(pointer: coarse)").matches) field.focus({ preventScroll: true });
}

/** The query is selected, so that typing replaces it and `;` does not. */
export function returnToPrompt(): void {
    const field = part("query", HTMLTextAreaElement);
    field.setSelectionRange(0, field.value.length);
    focusUnlessTouch(field);
}

export function download(name: string, content: BlobPart): void {
    const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    element("a", { href: address, download: name }).click();
    setTimeout(() => {
        URL.revokeObjectURL(address);
    }, 60_000);
}

/** Lets the arrow keys, Home and End choose among the tabs of a list. */
export function arrowsChooseTabs(list: HTMLElement): void {
    list.addEventListener("keydown", (event) => {
        const tabs = [...list.querySelectorAll<HTMLElement>("[role=tab]")];
        const here = tabs.findIndex((tab) => tab === event.target);
        const wanted = {
            ArrowLeft: here - 1,
            ArrowRight: (here + 1) % tabs.length,
            Home: 0,
            End: -1,
        }[event.key];
        if (wanted === undefined) return;
        event.preventDefault();
        tabs.at(wanted)?.click();
        list.querySelector<HTMLElement>("[aria-selected=true]")?.focus();
    });
}

export function selectTab(tab: HTMLElement, selected: boolean): void {
    tab.setAttribute("aria-selected", String(selected));
    tab.tabIndex = selected ? 0 : -1;
}

export function counted(count: number, noun: string): string {
    return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
