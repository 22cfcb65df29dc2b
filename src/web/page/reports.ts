// reports.ts: the engine's reports as elements: proofs, accounts and test results, with each place
// a link.
import type { Piece, Place, ReportLine, TestResult } from "../protocol";
import { button, counted, element, type Child } from "./dom";
import { colouredTerm } from "./highlight";

export interface Navigator {
    goTo(place: Place): void;
}

const MOST_LINES = 2000;
const DEEPEST_INDENT = 24;

export function placeLink(
    place: Place,
    navigator: Navigator,
    text = `${place.file}:${place.line}`,
): HTMLElement {
    return button(
        text,
        () => {
            navigator.goTo(place);
        },
        { class: "place", role: "link" },
    );
}

export function linked(pieces: readonly Piece[], navigator: Navigator): Child[] {
    return pieces.map(({ text, place }) => (place ? placeLink(place, navigator, text) : text));
}

/** In a proof every line is a goal. Other reports mix goals with words, and stay plain. */
export function reportView(
    lines: readonly ReportLine[],
    isProof: boolean,
    navigator: Navigator,
): HTMLElement {
    const view = element("div", { class: isProof ? "report proof" : "report" });
    const showFrom = (start: number) => {
        for (const { depth, text, place } of lines.slice(start, start + MOST_LINES)) {
            const words = element("span", {}, isProof ? colouredTerm(text) : [text]);
            words.style.setProperty("--depth", String(Math.min(depth, DEEPEST_INDENT)));
            view.append(element("div", {}, place ? [words, placeLink(place, navigator)] : [words]));
        }
        const left = lines.length - start - MOST_LINES;
        if (left <= 0) return;
        const more = button(`Show more of ${counted(left, "line")}`, () => {
            more.remove();
            showFrom(start + MOST_LINES);
        });
        view.append(more);
    };
    showFrom(0);
    return view;
}

export function testsView(results: readonly TestResult[], navigator: Navigator): HTMLElement {
    if (results.length === 0) {
        const sample =
            ":- begin_tests(lists).\ntest(reverse, R == [b, a]) :- reverse([a, b], R).\n" +
            ":- end_tests(lists).";
        return element("div", {}, [
            element("p", { class: "remark" }, [
                "This program has no unit tests. They look like this:",
            ]),
            element("pre", {}, colouredTerm(sample)),
        ]);
    }
    const failedFirst = [...results].sort(
        (first, second) => Number(second.outcome === "failed") - Number(first.outcome === "failed"),
    );
    return element(
        "ul",
        { class: "tests", "aria-label": "Tests" },
        failedFirst
            .slice(0, MOST_LINES)
            .map(({ unit, name, place, outcome }) =>
                element("li", {}, [
                    element("span", { class: `badge ${outcome}` }, [outcome]),
                    element("span", {}, [`${unit}:${name}`]),
                    ...(place ? [placeLink(place, navigator)] : []),
                ]),
            ),
    );
}
