// tree.ts: the search tree as a picture that can be zoomed, dragged and folded. To the keyboard and
// to a screen reader it is an ordinary tree, in the order of the search.
import type { JobEvent, TreeNode } from "../protocol";
import { button, download, element, shape } from "./dom";
import type { Navigator } from "./reports";
import { layOut, LINE_HEIGHT, PADDING, type Box } from "./tree_layout";

const ZOOM_STEP = 1.25;
const LEAST_ZOOM = 0.02;
const MOST_ZOOM = 3;
/** A large tree opens at its root, and no smaller than this, so that it can be read. */
const LEGIBLE_ZOOM = 0.9;
const LABEL_RISE = 24;

function textMeasurer(): (text: string) => number {
    const context = element("canvas").getContext("2d");
    if (context)
        context.font = `12px ${getComputedStyle(document.body).getPropertyValue("--mono")}`;
    return (text) => context?.measureText(text).width ?? 8 * text.length;
}

function descendants(node: TreeNode): number {
    return node.children.reduce((count, child) => count + 1 + descendants(child), 0);
}

function edge({ parent, x, y, node }: Box): SVGElement[] {
    if (!parent) return [];
    const top = parent.y + parent.height,
        bottom = y - LABEL_RISE,
        bend = bottom - 18;
    const curve = `C${parent.x} ${bend + 4} ${x} ${bend - 4} ${x} ${bottom}`;
    const path = `M${parent.x} ${top}V${bend - 10}${curve}V${y}`;
    return [shape("path", { class: `edge kind-${node.kind}`, d: path })];
}

class Picture {
    private readonly svg = shape("svg", { role: "tree", "aria-label": "Search tree" });
    readonly viewport = element("div", { class: "viewport", tabindex: -1 }, [this.svg]);
    private readonly folded = new Set<TreeNode>();
    private readonly measure = textMeasurer();
    private layout: ReturnType<typeof layOut> = { boxes: [], width: 0, height: 0 };
    private readonly items = new Map<TreeNode, SVGElement>();
    private zoom = 1;

    constructor(
        private readonly root: TreeNode,
        private readonly navigator: Navigator,
    ) {
        this.draw(root);
        this.viewport.addEventListener(
            "wheel",
            (event) => {
                if (!event.ctrlKey && !event.metaKey) return;
                event.preventDefault();
                this.zoomBy(ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 50)), event);
            },
            { passive: false },
        );
        this.viewport.addEventListener(
            "pointermove",
            ({ buttons, pointerType, movementX, movementY }) => {
                if (buttons === 1 && pointerType === "mouse")
                    this.viewport.scrollBy(-movementX, -movementY);
            },
        );
        const opening = new ResizeObserver(() => {
            opening.disconnect();
            this.fit(LEGIBLE_ZOOM);
        });
        opening.observe(this.viewport);
    }

    fit(least = LEAST_ZOOM): void {
        const { width, height, boxes } = this.layout,
            { offsetWidth, offsetHeight } = this.viewport;
        this.setZoom(
            Math.max(least, Math.min(1, (offsetWidth - 4) / width, (offsetHeight - 4) / height)),
        );
        this.viewport.scrollTo((boxes[0]?.x ?? 0) * this.zoom - offsetWidth / 2, 0);
    }

    /** Keeps still the point under the pointer, or else the middle of the view. */
    zoomBy(factor: number, pointer?: { x: number; y: number }): void {
        const frame = this.viewport.getBoundingClientRect(),
            before = this.svg.getBoundingClientRect(),
            old = this.zoom;
        const { x, y } = pointer ?? {
            x: frame.x + frame.width / 2,
            y: frame.y + (this.viewport.scrollTop && frame.height / 2),
        };
        this.setZoom(old * factor);
        const after = this.svg.getBoundingClientRect(),
            growth = this.zoom / old;
        this.viewport.scrollBy(
            after.x + (x - before.x) * growth - x,
            after.y + (y - before.y) * growth - y,
        );
    }

    private setZoom(zoom: number): void {
        this.zoom = Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, zoom));
        this.svg.setAttribute("width", String(this.layout.width * this.zoom));
        this.svg.setAttribute("height", String(this.layout.height * this.zoom));
    }

    private draw(focused: TreeNode): void {
        this.layout = layOut(this.root, this.folded, this.measure);
        const { boxes, width, height } = this.layout;
        this.items.clear();
        for (const box of boxes) this.items.set(box.node, this.item(box));
        this.items.get(focused)?.setAttribute("tabindex", "0");
        this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
        this.svg.replaceChildren(
            shape("g", { "aria-hidden": "true" }, boxes.flatMap(edge)),
            ...this.items.values(),
        );
        this.setZoom(this.zoom);
    }

    private item(box: Box): SVGElement {
        const { node, x, y, width, height, lines, level } = box;
        const description = [node.label, ...node.lines].filter(Boolean).join("\n");
        const body = shape("g", { class: node.place ? "box linked" : "box" }, [
            shape("rect", { x: -width / 2, width, height, rx: 7 }),
            ...lines.map((line, row) =>
                shape("text", { y: PADDING + (row + 0.75) * LINE_HEIGHT }, [line]),
            ),
        ]);
        body.addEventListener("click", () => {
            this.follow(node.place);
        });
        const item = shape(
            "g",
            {
                class: `node kind-${node.kind}`,
                transform: `translate(${x} ${y})`,
                role: "treeitem",
                tabindex: -1,
                "aria-level": level + 1,
            },
            [shape("title", {}, [description]), body],
        );
        if (box.label) item.append(this.label(box));
        if (node.children.length > 0) {
            item.setAttribute("aria-expanded", String(!this.folded.has(node)));
            item.append(this.folder(box));
        }
        item.addEventListener("keydown", (event) => {
            this.press(event, box);
        });
        return item;
    }

    private label({ node, label, labelWidth }: Box): SVGElement {
        const view = shape("g", { class: node.clause ? "label linked" : "label" }, [
            shape("rect", {
                x: -labelWidth / 2,
                y: -LABEL_RISE,
                width: labelWidth,
                height: LINE_HEIGHT,
                rx: 4,
            }),
            shape("text", { y: 0.75 * LINE_HEIGHT - LABEL_RISE }, [label]),
        ]);
        view.addEventListener("click", () => {
            this.follow(node.clause);
        });
        return view;
    }

    private folder({ node, height }: Box): SVGElement {
        const text = this.folded.has(node) ? `+${descendants(node)}` : "−",
            width = this.measure(text) + 12;
        const view = shape("g", { class: "folder" }, [
            shape("rect", { x: -width / 2, y: height - 5, width, height: 18, rx: 9 }),
            shape("text", { y: height + 8 }, [text]),
        ]);
        view.addEventListener("click", () => {
            this.toggle(node);
        });
        return view;
    }

    private follow(place: TreeNode["place"]): void {
        if (place) this.navigator.goTo(place);
    }

    /** The node stays where it is on the screen, as far as scrolling can keep it there. */
    private toggle(node: TreeNode): void {
        const before = this.items.get(node)?.getBoundingClientRect().x ?? 0;
        if (!this.folded.delete(node)) this.folded.add(node);
        this.draw(node);
        this.viewport.scrollBy((this.items.get(node)?.getBoundingClientRect().x ?? 0) - before, 0);
        this.items.get(node)?.focus({ preventScroll: true });
    }

    private moveTo(box: Box | undefined): void {
        const item = box && this.items.get(box.node);
        if (!item) return;
        this.svg.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
        item.setAttribute("tabindex", "0");
        item.focus({ preventScroll: true });
        item.scrollIntoView({ block: "nearest", inline: "nearest" });
    }

    private press(event: KeyboardEvent, box: Box): void {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        const { boxes } = this.layout,
            { node } = box,
            index = boxes.indexOf(box);
        const isFolded = this.folded.has(node),
            isOpen = node.children.length > 0 && !isFolded;
        if (event.key === (isFolded ? "ArrowRight" : isOpen && "ArrowLeft")) this.toggle(node);
        else if (event.key === "ArrowDown" || event.key === "ArrowRight")
            this.moveTo(boxes[index + 1]);
        else if (event.key === "ArrowUp") this.moveTo(boxes[index - 1]);
        else if (event.key === "ArrowLeft") this.moveTo(box.parent);
        else if (event.key === "Enter")
            this.follow(event.shiftKey ? node.clause : (node.place ?? node.clause));
        else if (event.key === "+" || event.key === "-")
            this.zoomBy(event.key === "+" ? ZOOM_STEP : 1 / ZOOM_STEP);
        else return;
        event.preventDefault();
    }
}

export function treeView(
    { root, remark, svg }: Extract<JobEvent, { kind: "tree" }>,
    navigator: Navigator,
    searchFurther?: () => void,
): HTMLElement {
    const enlarge = (large: boolean) => {
        view.classList.toggle("large", large);
        enlarger.textContent = large ? "Shrink" : "Enlarge";
        picture.fit(LEGIBLE_ZOOM);
    };
    const leave = () => {
        if (view.classList.contains("large")) enlarge(false);
    };
    const picture = new Picture(root, {
        goTo: (place) => {
            leave();
            navigator.goTo(place);
        },
    });
    const enlarger = button("Enlarge", () => {
        enlarge(!view.classList.contains("large"));
    });
    const further = button("Search further", () => {
        leave();
        searchFurther?.();
    });
    const canGrow = searchFurther && !remark.includes("exception");
    const view = element("div", { class: "tree" }, [
        element("div", { class: "bar" }, [
            button(
                "−",
                () => {
                    picture.zoomBy(1 / ZOOM_STEP);
                },
                { "aria-label": "Zoom out", title: "Zoom out" },
            ),
            button(
                "+",
                () => {
                    picture.zoomBy(ZOOM_STEP);
                },
                { "aria-label": "Zoom in", title: "Zoom in" },
            ),
            button("Fit", () => {
                picture.fit();
            }),
            enlarger,
            button("Download SVG", () => {
                download("search-tree.svg", svg);
            }),
        ]),
        picture.viewport,
        remark && element("p", { class: "remark" }, [`${remark} `, canGrow ? further : ""]),
    ]);
    view.addEventListener("keydown", ({ key }) => {
        if (key === "Escape") leave();
    });
    // The enlarged tree covers the page, and must not hide what has the focus.
    view.addEventListener("focusout", ({ relatedTarget }) => {
        if (relatedTarget instanceof Node && !view.contains(relatedTarget)) leave();
    });
    return view;
}
