// examples.ts: the files of programs/ as programs for the menu, each with the files that it loads
// and a query.
import { examples as exampleFiles } from "../engine/embedded";
import { filesLoadedBy } from "./loading";
import type { Program } from "./program";

/** In the menu's order. An example that is not here comes last, under its file's name. */
const TITLES = new Map([
    ["queens1.pl", "Eight queens"],
    ["queens2.pl", "Eight queens, by generate and test"],
    ["queens3.pl", "Eight queens, by free lines"],
    ["board.pl", "Drawing a board"],
    ["chess_check.pl", "Check or checkmate?"],
    ["chess_check_test.pl", "Check or checkmate: twelve tests"],
    ["zebra.pl", "Who owns the zebra?"],
    ["animals.pl", "An expert system"],
    ["calculator.pl", "A grammar for arithmetic"],
    ["maze.pl", "A maze, by A* search"],
    ["explain.pl", "Prolog in Prolog"],
    ["game.pl", "A game, by tabling"],
    ["sudoku.pl", "Sudoku, by constraints"],
    ["queens_clpfd.pl", "Fifty queens, by constraints"],
    ["knights.pl", "Knights and knaves"],
    ["mortgage.pl", "A mortgage, solved any way"],
    ["routes_chr.pl", "Shortest routes, in CHR"],
]);

/** For an example whose own first query needs another beside it. */
const QUERIES = new Map([["board.pl", "draw_queens([1, 5, 8, 6, 3, 7, 2, 4])."]]);

/** By the name of the example's file. */
export function examplePrograms(): Map<string, Program> {
    const files = exampleFiles().map(({ name, text }) => ({
        name,
        text,
        encoding: "utf-8" as const,
    }));
    const programs = new Map<string, Program>();
    for (const name of new Set([...TITLES.keys(), ...files.map((file) => file.name)])) {
        const file = files.find((candidate) => candidate.name === name);
        if (!file) continue;
        const query = QUERIES.get(name) ?? /^%\s+\?- (.*\.)$/m.exec(file.text)?.[1] ?? "main.";
        programs.set(name, {
            title: TITLES.get(name) ?? name,
            files: filesLoadedBy(file, files),
            query,
        });
    }
    return programs;
}
