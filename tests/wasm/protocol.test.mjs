// protocol.test.mjs: the worker's side of src/web/protocol.ts, with no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { module, Runner } from "./built.mjs";

const family = `parent(ann, bob).
parent(ann, cy).
first(Child) :-
    parent(ann, Child), !.
`;

const program = (text, ...others) => ({ files: [{ name: "a.pl", text }, ...others], consult: ["a.pl"] });
const query = (text, source = family, more = {}) => ({ kind: "query", program: program(source), query: text, ...more });

let listen;
let count = 0;
const runner = new Runner(module, ({ events }) => setImmediate(listen, events), setImmediate);

/** Gives a job's events. `react` may give a reply to each, or "stop". */
function run(task, react = () => undefined) {
    const [job, seen] = [++count, []];
    return new Promise((resolve) => {
        listen = (events) => {
            seen.push(...events);
            if (events.at(-1).kind === "end") return resolve(seen);
            for (const reply of events.map(react)) {
                if (reply) runner.receive(reply === "stop" ? { kind: "stop", job } : { kind: "reply", job, reply });
            }
            runner.receive({ kind: "shown" });
        };
        runner.receive({ kind: "start", job, task });
    });
}

const on = (kind, reply) => (event) => (event.kind === kind ? reply : undefined);
const all = (events, kind) => events.filter((event) => event.kind === kind);
const one = (events, kind) => all(events, kind)[0];
const answers = (events) => all(events, "answer").map((answer) => answer.text);
const printed = (events, kind = "output") => all(events, kind).flatMap((event) => event.pieces.map((piece) => piece.text)).join("");
const outcome = (events) => events.at(-1).outcome;
const line = (number) => ({ file: "a.pl", line: number });

test("answers come one at a time, and the last has no more", async () => {
    assert.deepEqual(await run(query("parent(ann, X)"), on("answer", { kind: "next" })), [
        { kind: "loaded" },
        { kind: "answer", text: "X = bob", more: true },
        { kind: "answer", text: "X = cy", more: false },
        { kind: "end", outcome: "done" },
    ]);
});

test("all answers need one reply", async () => {
    const replies = [{ kind: "all" }];
    const events = await run(query("between(1, 3000, X), X mod 2 =:= 1."), (event) => event.more && replies.pop());
    assert.deepEqual([answers(events).length, answers(events).at(-1), outcome(events)], [1500, "X = 2999", "false"]);
});

test("the database is kept until the text changes, or a query is fresh", async () => {
    const ask = async (...more) => answers(await run(query("findall(X, seen(X), Xs)", ...more)));
    const source = ":- dynamic seen/1.\n";
    for (const [again, kept] of [[[source], "[1]"], [[source, { fresh: true }], "[]"], [[`${source} `], "[]"]]) {
        await run(query("assertz(seen(1))", source, { fresh: true }));
        assert.deepEqual(await ask(...again), [`Xs = ${kept}`]);
    }
});

test("files consult one another, and an error links to its place", async () => {
    const files = program(":- consult('lib/é b').\n", { name: "lib/é b.pl", text: "\nbad(X) :- X is foo + 1.\n" });
    const events = await run({ kind: "query", program: files, query: "bad(_)" });
    const { finding, pieces } = one(events, "message");
    assert.deepEqual([finding.file, finding.line, finding.severity, outcome(events)], ["lib/é b.pl", 2, "error", "error"]);
    assert.deepEqual(pieces[0], { text: "lib/é b.pl:2:11", place: { file: "lib/é b.pl", line: 2, column: 11 } });
});

test("a faulty query is a message", async () => {
    const events = await run(query("foo(("));
    assert.match(printed(events, "message"), /^error: /);
    assert.equal(outcome(events), "error");
});

test("a program that reads is given lines, in a directive too", async () => {
    const replies = [{ kind: "end_of_input" }, { kind: "line", text: "b)." }, { kind: "line", text: "f(é," }, { kind: "line", text: "1." }];
    const task = query("write(who), read(X), read(Y)", ":- read(N), print(N), nl.\n");
    const events = await run(task, (event) => event.kind === "input" && replies.pop());
    assert.deepEqual([printed(events), answers(events)], ["1\nwho\n", ["X = f(é, b),\nY = end_of_file"]]);
});

for (const goal of ["repeat, fail", "repeat, writeln(flood), fail", "sleep(1000)", "read(_)", "member(_, [1, 2])",
                    "between(1, inf, _), fail", "catch(spin, _, spin)"]) {
    test(`Stop ends ${goal}, and the engine goes on`, async () => {
        const source = "spin :- spin.\n";
        await run(query("nb_setval(kept, yes)", source));
        const job = count + 1;
        setTimeout(() => runner.receive({ kind: "stop", job }), 50);
        assert.equal(outcome(await run(query(goal, source))), "stopped");
        assert.deepEqual(answers(await run(query("nb_getval(kept, X)", source))), ["X = yes"]);
    });
}

test("a program that was stopped while loading is loaded again", async () => {
    const source = ":- read(_).\nlate.\n";
    await run(query("late", source), on("input", "stop"));
    assert.deepEqual(answers(await run(query("late", source), on("input", { kind: "end_of_input" }))), ["true"]);
});

test("a flood waits for the page", async () => {
    const batches = [];
    listen = (events) => batches.push(events);
    runner.receive({ kind: "start", job: ++count, task: query("repeat, writeln(flood), fail") });
    await new Promise((resolve) => setTimeout(resolve, 300));
    assert.ok(batches.length <= 4 && printed(batches.flat()).length < 400000);
    await new Promise((resolve) => {
        listen = (events) => events.at(-1).kind === "end" && resolve();
        runner.receive({ kind: "stop", job: count });
    });
});

test("long output arrives whole", async () => {
    const events = await run(query("forall(between(1, 100000, _), write('é€'))"));
    assert.ok(printed(events) === `${"é€".repeat(100000)}\n`);
});

for (const [goal, words] of [["grow([])", /stack|memory/], ["deep(_)", /stack|memory/], ["fill", /memory/]]) {
    test(`${goal} runs out of memory with a message`, async () => {
        const source = `grow(L) :- grow([a|L]), L = [].\ndeep(N) :- deep(M), N is M + 1.
                        fill :- numlist(1, 10000, L), repeat, assertz(f(L)), fail.\n`;
        const events = await run(query(goal, source));
        assert.match(printed(events, "message") + printed(events), words);
        assert.equal(outcome(events), "error");
        assert.deepEqual(answers(await run(query("X = 1", source))), ["X = 1"]);
    });
}

test("halt ends only the job", async () => {
    assert.equal(outcome(await run(query("halt"))), "halted");
    assert.deepEqual(answers(await run(query("first(X)"))), ["X = bob"]);
});

test("a file that a program writes is handed over, and outlasts an edit", async () => {
    const { name, bytes } = one(await run(query("tell(notes), write('a.'), told")), "file");
    assert.deepEqual([name, new TextDecoder().decode(bytes)], ["notes", "a."]);
    assert.deepEqual(answers(await run(query("see(notes), read(X), seen", ""))), ["X = a"]);
});

test("folders and files behave as on a disk", async () => {
    const goal = `make_directory(d), tell('d/x'), write(ab), told, open('d/../d/x', append, S), write(S, c), close(S),
                  rename_file(d, e), directory_files(e, _Names), msort(_Names, ['.', '..', x]),
                  read_file_to_string('e/x', "abc", []), \\+ catch(delete_directory(e), _, fail),
                  delete_file('e/x'), delete_directory(e), \\+ exists_directory(e),
                  tell('/dev/null'), write(gone), told, read_file_to_string('/dev/null', "", [])`;
    assert.equal(outcome(await run(query(goal), on("answer", "stop"))), "done");
});

test("a file that keeps growing is an error", async () => {
    const events = await run(query("tell('/tmp/f'), format(atom(A), '~*c', [99999, 0'x]), repeat, write(A), fail"));
    assert.match(printed(events, "message"), /space/i);
    assert.deepEqual(answers(await run(query("delete_file('/tmp/f')", ""))), ["true"]);
});

test("time passes in a sleep, and a time limit strikes", async () => {
    const start = performance.now();
    await run(query("sleep(0.1)"));
    assert.ok(performance.now() - start >= 90);
    const events = await run(query("catch(call_with_time_limit(0.05, (repeat, fail)), Ball, true)"));
    assert.deepEqual(answers(events), ["Ball = time_limit_exceeded"]);
});

test("checking gives findings with their fixes, and runs nothing", async () => {
    const events = await run({ kind: "check", program: program("even(N) :- N mod 2 = 0.\n:- halt.\n") });
    const [finding] = one(events, "findings").findings;
    assert.deepEqual(finding.fix, { line: 1, column: 20, end_line: 1, end_column: 21, replacement: "=:=" });
    assert.deepEqual([finding.file, events.length, outcome(events)], ["a.pl", 2, "done"]);
});

test("help describes a predicate", async () => {
    for (const [topic, start] of [["append/3", /^append\(/], ["=..", /=\.\./], ["(", /^No help/]]) {
        assert.match(one(await run({ kind: "help", topic }), "report").lines[0].text, start);
    }
});

test("a proof comes before its answer", async () => {
    const events = await run(query("first(X)", family, { kind: "why" }));
    assert.deepEqual(events.slice(1, 3), [
        { kind: "report", lines: [{ depth: 0, text: "first(bob)", place: line(3) }, { depth: 1, text: "parent(ann, bob)", place: line(1) }] },
        { kind: "answer", text: "X = bob", more: false },
    ]);
});

test("why_not names the goal that failed, and a loop has its account", async () => {
    const { lines } = one(await run(query("first(dee)", family, { kind: "why_not" })), "report");
    assert.deepEqual([lines[0].text, lines[2].place], ["The goal fails.", line(4)]);
    const loop = one(await run(query("p", "p.\np :- p.\n", { kind: "loop" })), "report");
    assert.match(loop.lines[0].text, /^The search .*never/);
});

test("why_wrong asks until it has the clause", async () => {
    const task = query("size([a], 2)", "size([], 1).\nsize([_|T], N) :- size(T, M), N is M + 1.\n", { kind: "why_wrong" });
    const events = await run(task, on("question", { kind: "verdict", verdict: "no" }));
    assert.deepEqual(all(events, "question").map((question) => question.text), ["Is size([], 1) right?"]);
    assert.deepEqual(one(events, "report").lines.at(-1), { depth: 1, text: "size([], 1).", place: line(1) });
});

test("a search tree shows a cut, and says why it stops short", async () => {
    const { root, remark, svg } = one(await run(query("first(X)", family, { kind: "tree" })), "tree");
    const branches = root.children[0].children.map(({ kind, clause }) => [kind, clause]);
    assert.deepEqual([root.lines, branches.at(-1), remark], [["first(X)"], ["cut", line(2)], ""]);
    assert.match(svg, /^<svg /);
    const short = one(await run(query("repeat", "", { kind: "tree", limits: { answers: 2 } })), "tree");
    assert.equal(short.remark, "Stopped short: the search was ended at answer 2.");
});

test("the stepper gives ports, lines and bindings, a few at a time", async () => {
    const events = await run(query("first(X)", family, { kind: "step", count: 2 }), on("paused", { kind: "steps", count: 3 }));
    const steps = all(events, "step").map((event) => event.step);
    assert.deepEqual(steps.map(({ port, depth, place }) => `${port} ${depth} ${place?.line}`),
        ["call 1 undefined", "clause 1 3", "call 2 4", "clause 2 1", "exit 2 4", "cut 2 4", "exit 1 undefined"]);
    assert.deepEqual([steps[2].bindings, steps[4].bindings], [[{ name: "Child", value: null }], [{ name: "Child", value: "bob" }]]);
    assert.deepEqual([all(events, "paused").length, answers(events)], [2, ["X = bob"]]);
});

test("unit tests have their outcomes and places", async () => {
    const source = ":- begin_tests(u).\ntest(good) :- true.\ntest(bad) :- fail.\n:- end_tests(u).\n";
    const events = await run({ kind: "tests", program: program(source) });
    assert.deepEqual(one(events, "tests").results, [
        { unit: "u", name: "good", place: line(2), outcome: "passed" },
        { unit: "u", name: "bad", place: line(3), outcome: "failed" },
    ]);
    assert.match(printed(events), /a\.pl:3/);
});
