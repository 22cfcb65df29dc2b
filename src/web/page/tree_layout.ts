// tree_layout.ts: where the nodes of a search tree go. Each level is a row, and subtrees are pushed
// together until their outlines meet, so a narrow deep branch tucks in under a wide shallow one.
import type { TreeNode } from "../protocol";

export const LINE_HEIGHT = 17;
export const PADDING = 7;
/** The room between two rows, for an edge and its label. */
const EDGE_HEIGHT = 56;
const GAP = 16;
const LONGEST_LINE = 46;

export interface Box {
    node: TreeNode;
    parent: Box | undefined;
    level: number;
    lines: string[];
    label: string;
    labelWidth: number;
    width: number;
    height: number;
    /** Of the middle of its top. */
    x: number;
    y: number;
}

/** How far a subtree reaches to each side of its root, row by row. */
type Outline = { left: number; right: number }[];

function shortened(text: string): string {
    const characters = Array.from(text);
    return characters.length > LONGEST_LINE
        ? `${characters.slice(0, LONGEST_LINE - 1).join("")}…`
        : text;
}

/** The boxes that are in sight, in the order of the search. */
export function layOut(
    root: TreeNode,
    folded: ReadonlySet<TreeNode>,
    measure: (text: string) => number,
): { boxes: Box[]; width: number; height: number } {
    const boxes: Box[] = [],
        rowHeights: number[] = [];

    // At first a box's x is its distance from its parent's.
    function place(node: TreeNode, parent: Box | undefined, level: number): [Box, Outline] {
        const lines = node.lines.map(shortened),
            label = shortened(node.label),
            labelWidth = measure(label) + PADDING;
        const width = Math.max(0, ...lines.map(measure)) + 3 * PADDING,
            height = lines.length * LINE_HEIGHT + 2 * PADDING;
        const box = { node, parent, level, lines, label, labelWidth, width, height, x: 0, y: 0 };
        boxes.push(box);
        rowHeights[level] = Math.max(rowHeights[level] ?? 0, height);
        const below: Outline = [];
        const children = (folded.has(node) ? [] : node.children).map((childNode) => {
            const [child, outline] = place(childNode, box, level + 1);
            child.x = Math.max(
                0,
                ...outline.map(({ left }, row) => (below[row]?.right ?? -Infinity) + GAP - left),
            );
            outline.forEach(({ left, right }, row) => {
                below[row] = { left: below[row]?.left ?? child.x + left, right: child.x + right };
            });
            return child;
        });
        const middle = (children.at(-1)?.x ?? 0) / 2,
            reach = Math.max(width, labelWidth) / 2;
        for (const child of children) child.x -= middle;
        return [
            box,
            [
                { left: -reach, right: reach },
                ...below.map(({ left, right }) => ({ left: left - middle, right: right - middle })),
            ],
        ];
    }

    const [, outline] = place(root, undefined, 0);
    const left = Math.min(...outline.map((row) => row.left)) - GAP,
        right = Math.max(...outline.map((row) => row.right)) + GAP;
    let height = 0;
    for (const box of boxes) {
        const { parent } = box;
        box.x += parent ? parent.x : -left;
        box.y = parent ? parent.y + (rowHeights[parent.level] ?? 0) + EDGE_HEIGHT : GAP;
        height = Math.max(height, box.y + box.height + 2 * GAP);
    }
    return { boxes, width: right - left, height };
}
