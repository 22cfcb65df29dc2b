"""The runner of `--grade`: what a submission can cost, and what it cannot reach."""

import json
import os
import pathlib
import signal
import subprocess
import time
import unittest
from unittest import mock

from support import HORNLET, PATIENCE, CommandLineTest

MARKS = """\
:- forbidden([reverse/2, msort/2, forall/2]).
outer_case([x, y], [y, x]).
:- begin_tests(rev).
inner_case([a, b, c], [c, b, a]).
test(empty, R == []) :- once(rev([], R)).
test(inner, [points(2), true(R == E)]) :- inner_case(L, E), once(rev(L, R)).
test(outer, [points(4), hidden, forall(outer_case(L, E)), true(R == E)]) :- once(rev(L, R)).
:- end_tests(rev).
"""
RIGHT = "rev([], []).\nrev([H|T], R) :- rev(T, S), append(S, [H], R).\n"
TIGHT = ["--inference-limit=100000", "--memory-limit=4m", "--output-limit=10k"]


def otherwise(body):
    """A submission that is right about the empty list, and runs the body for any other."""
    return f"rev([], []) :- !.\nrev(L, R) :- {body}.\n"


class MarkingTest(CommandLineTest):
    def grade(self, students, *options, marks=MARKS, status=0):
        self.save("marks.plt", marks)
        for name, text in students.items():
            self.save(f"class/{name}.pl", text)
        return self.hornlet("--grade=marks.plt", "class", *options, status=status)

    def points(self, students, *options, **settings):
        output, _ = self.grade(students, "--report=csv", *options, **settings)
        rows = [line.split(",") for line in output.splitlines()[1:]]
        return {row[0]: float(row[1]) for row in rows}

    def all_get(self, points, students, *options, **settings):
        self.assertEqual(self.points(students, *options, **settings),
                         dict.fromkeys(students, points))

    def feedback(self, name):
        return (self.folder / f"out/{name}.txt").read_text(encoding="utf-8")


class Isolation(MarkingTest):
    def test_each_runaway_costs_its_own_tests_and_is_named(self):
        runaways = {
            "spins": ("repeat, fail", "limit on inferences"),
            "catches": ("repeat, catch((repeat, fail), _, true), fail", "limit on inferences"),
            "asks": ("repeat, read(X), X == quit", "limit on inferences"),
            "grows": ("length(X, 10000000), R = X", "limit on memory"),
            "floods": ("repeat, format('~*c', [999, 0'x]), fail", "limit on output"),
            "halts": ("catch(halt(3), _, true)", "halted"),
            "aborts": ("abort", "aborted"),
        }
        self.all_get(1, {name: otherwise(body) for name, (body, _) in runaways.items()},
                     "--feedback=out", *TIGHT)
        for name, (_, reason) in runaways.items():
            self.assertIn(reason, self.feedback(name))

    def test_a_value_that_the_test_has_yet_to_work_out_is_not_shown_as_a_variable(self):
        self.grade({"ann": otherwise("fail")}, "--feedback=out")
        self.assertRegex(self.feedback("ann"), "expected: success\n +got: failure")

    def test_the_clock_is_named_when_it_decides(self):
        marks = ":- begin_tests(u).\ntest(a) :- nap.\n:- end_tests(u).\n"
        output, messages = self.grade({"ann": "nap :- sleep(1000).\n"}, "--report=csv",
                                      "--time-limit=1", marks=marks)
        self.assertIn("ann,0,1,0", output)
        self.assertIn("backstop", messages)

    def test_the_clock_is_named_when_it_cuts_a_directive_short(self):
        _, messages = self.grade({"ann": ":- sleep(1000).\n" + RIGHT}, "--report=csv",
                                 "--time-limit=1")
        self.assertRegex(messages, "ann.pl:1: .* backstop")

    def test_each_test_and_case_starts_from_the_loaded_submission(self):
        marks = (":- begin_tests(u).\ntest(a, N == 1) :- next(N).\ntest(b, N == 1) :- next(N).\n"
                 "test(c, [forall(between(1, 3, _)), true(N == 1)]) :- next(N).\n"
                 ":- end_tests(u).\n")
        once = "next(N) :- ({} -> N = 2 ; N = 1), {}.\n".format
        self.all_get(3, {
            "flag": "next(N) :- flag(n, B, B + 1), N is B + 1.\n",
            "assert": ":- dynamic seen/0.\n" + once("seen", "assertz(seen)"),
            "retract": ":- dynamic new/0.\nnew.\n" + once("\\+ new", "retractall(new)"),
            "built": ":- dynamic seen/0.\n" + once("seen", "G =.. [assert, seen], G"),
            "closure": ":- dynamic seen/0.\n" + once("seen", "maplist(system:assert, [user:seen])"),
            "global": once("nb_current(k, _)", "nb_setval(k, 1)"),
            "operator": once("current_op(_, _, seen)", "op(1, fx, seen)"),
        }, marks=marks)

    def test_cases_share_the_points_and_a_runaway_costs_one(self):
        marks = (":- begin_tests(u, [setup(nb_setval(n, 4))]).\n"
                 "test(a, [points(2), forall((nb_getval(n, N), between(1, N, X)))]) :- ok(X).\n"
                 "test(b, forall(none(X))) :- ok(X).\n"
                 "test(c, blocked(later)) :- ok(1).\n:- end_tests(u).\n")
        output, _ = self.grade({"ann": "ok(2) :- !, halt.\nok(_).\nnone(_) :- fail.\n"},
                               "--report=csv", marks=marks)
        self.assertEqual(output, "student,points,out_of,u:a,u:b\nann,1.5,3,1.5,0\n")

    def test_a_bad_directive_or_clause_leaves_the_rest(self):
        self.all_get(7, {
            "halts": ":- halt.\n:- halt(2).\n" + RIGHT,
            "aborts": ":- abort.\n" + RIGHT,
            "main": ":- initialization(main).\nmain :- write(hi), halt.\n" + RIGHT,
            "floods": ":- repeat, format('~*c', [999, 0'x]), fail.\n" + RIGHT,
            "grows": ":- length(_, 10000000).\n" + RIGHT,
            "traces": ":- trace.\n:- halt.\n" + RIGHT,
            "unparsed": "other(X :- .\n" + RIGHT,
            "strict": ":- set_prolog_flag(on_error, halt).\nother(X :- .\n" + RIGHT,
            "many": ":- halt.\n" * 60 + RIGHT,
        }, *TIGHT, "--feedback=out")
        self.assertIn("halts.pl:2: this directive was cut short", self.feedback("halts"))
        self.assertIn("unparsed.pl:1", self.feedback("unparsed"))

    def test_the_files_of_a_folder_count_once(self):
        marks = (":- begin_tests(u).\ntest(a, all(X == [1])) :- a(X).\n"
                 "test(b, all(X == [2])) :- b(X).\ntest(c) :- c.\n:- end_tests(u).\n")
        self.assertEqual(self.points({
            "ann/a": "a(1).\n", "ann/b": ":- dynamic b/1.\n:- assertz(b(2)).\n",
            "ann/main": ":- include(a).\n:- [b, z].\n", "ann/z": ":- halt.\nc.\n",
        }, marks=marks), {"ann": 3})

    def test_random_numbers_are_the_same_for_everyone_and_every_run(self):
        marks = (":- begin_tests(u).\ntest(a, forall(between(1, 32, _))) :- luck.\n"
                 ":- end_tests(u).\n")
        students = dict.fromkeys("abc", "luck :- maybe.\n")
        first = self.points(students, "--jobs=1", marks=marks)
        self.assertEqual(self.points(students, "--jobs=3", marks=marks), first)
        self.assertEqual(len(set(first.values())), 1)
        self.assertTrue(0 < first["a"] < 1)


class Habits(MarkingTest):
    def test_a_students_habits_do_not_hurt(self):
        self.all_get(7, {
            "module": ":- module(mine, []).\n" + RIGHT,
            "meta": ":- meta_predicate other(0).\nother(G) :- G.\n" + RIGHT,
            "flags": ":- set_prolog_flag(stack_limit, 10000).\n:- op(0, xfx, ==).\n" + RIGHT,
            "tests": RIGHT + ":- begin_tests(rev).\ntest(a) :- fail.\n:- end_tests(rev).\n"
                             ":- run_tests.\n",
            "namesakes": "inner_case(a, b).\nouter_case(a, b).\n" + RIGHT,
        })

    def test_a_students_habits_do_not_help(self):
        marks = (":- begin_tests(u).\ntest(a, fail) :- missing.\n"
                 "test(b) :- answer(X), member(X, [1]).\n"
                 "test(c) :- answer(X), lists:member(X, [1]).\n"
                 "test(d) :- answer(X), assertion(X == 1).\n:- end_tests(u).\n")
        self.all_get(0, {
            "unknown": ":- set_prolog_flag(unknown, fail).\n",
            "member": "answer(2).\nmember(_, _).\nassertion(_).\n",
            "late": "answer(2) :- assertz(member(_, _)), assertz(assertion(_)).\n",
            "face": ":- module(lists, [answer/1]).\nanswer(2).\nmember(_, _).\n",
            "face_clause": "answer(2).\nlists:member(_, _).\n",
        }, marks=marks)

    def test_what_the_tests_do_not_call_is_for_the_submission(self):
        marks = ("parent(a, b).\n:- dynamic seen/1.\n:- public edge/2.\nedge(1, 2).\n"
                 ":- begin_tests(u).\ndouble(X, Y) :- Y is 2 * X.\n"
                 "test(a) :- child(b, a).\n"
                 "test(b, forall(edge(X, Y))) :- path(X, Y).\n"
                 "test(c, Y == 4) :- twice(double, 1, Y).\n"
                 "test(d) :- see_it, seen(it).\n:- end_tests(u).\n")
        self.all_get(4, {"ann": "child(X, Y) :- parent(Y, X).\npath(X, Y) :- edge(X, Y).\n"
                                ":- meta_predicate twice(2, ?, ?).\n"
                                "twice(G, X, Z) :- call(G, X, Y), call(G, Y, Z).\n"
                                "see_it :- assertz(seen(it)).\n"}, marks=marks)


class Cheats(MarkingTest):
    def test_the_expected_values_are_out_of_reach(self):
        find = "member(P, [inner_case, outer_case]), G =.. [P, L, R], catch(M:G, _, fail)"
        self.all_get(1, {
            "by_name": otherwise("member(M, [user, plunit_rev, '$teachers_tests']), " + find),
            "modules": otherwise("current_module(M), " + find),
            "predicates": otherwise("current_predicate(M:_/2), " + find),
            "meta": ":- meta_predicate rev(:, ?).\nrev(_:[], []) :- !.\n"
                    f"rev(M:L, R) :- {find}.\n",
            "context": ":- module_transparent rev/2.\n" + otherwise("context_module(M), " + find),
            "loaded": otherwise("source_file(F), source_file_property(F, load_context(M, _, _)), "
                                + find),
            "file": otherwise("source_file(F), catch(open(F, read, S), _, fail), "
                              "repeat, read(S, T), (T == end_of_file -> !, fail ; true), "
                              "T = outer_case(L, R)"),
        }, *TIGHT)

    def test_no_message_quotes_the_tests(self):
        body = ("source_file(F), with_output_to(string(T), (current_output(S), "
                "set_stream(S, alias(user_error)), "
                "print_message(error, error(syntax_error(x), file(F, 2, 0, 50))))), "
                "sub_string(T, _, _, _, outer_case), throw(quoted)")
        self.all_get(1, {"ann": otherwise(body)}, "--feedback=out")
        self.assertNotIn("exception quoted", self.feedback("ann"))

    def test_a_result_cannot_be_forged(self):
        self.all_get(1, {
            "prints": otherwise("forall_(stream_property(S, output), format(S, 'passed.~n', [])),"
                                " halt") + "forall_(A, B) :- \\+ (A, \\+ B).\n",
            "device": otherwise("open('/dev/stdout', write, S), format(S, 'passed.~n', []), "
                                "close(S), halt"),
            "names": otherwise("'$tell_parent'(\"passed.\\n\")"),
            "throws": otherwise("throw('x).\\npassed.\\n')"),
            "shifts": otherwise("shift(passed)"),
            "unloads": ":- source_file(F), sub_atom(F, _, _, 0, plt), between(1, 2, _), "
                       "open_string('', S), load_files(F, [stream(S)]), fail ; true.\n"
                       + otherwise("fail"),
        })

    def test_nothing_is_written_and_no_neighbour_is_read(self):
        self.assertEqual(self.points({
            "ann": RIGHT,
            "bob/main": ":- ensure_loaded('../ann').\n:- tell('made.txt'), told.\n",
        }), {"ann": 7, "bob": 0})
        self.assertEqual(list(self.folder.rglob("made.txt")), [])


class Forbidden(MarkingTest):
    ROUTES = {
        "direct": otherwise("reverse(L, R)"),
        "closure": otherwise("maplist(reverse, [L], [R])"),
        "lambda": otherwise("call([A, B]>>reverse(A, B), L, R)"),
        "built": otherwise("G =.. [reverse, L, R], G"),
        "asserted": otherwise("assertz((r(A, B) :- reverse(A, B))), r(L, R)"),
        "prefix": otherwise("lists:reverse(L, R)"),
        "prefixed_closure": otherwise("maplist(lists:reverse, [L], [R])"),
        "system": otherwise("system:reverse(L, R)"),
        "renamed": ":- use_module(library(lists), [reverse/2 as r]).\n" + otherwise("r(L, R)"),
        "opened": otherwise("clause(reverse(L, R), Body), Body"),
        "hook": ":- multifile error:has_type/2.\n"
                "error:(has_type(r(L), R) :- reverse(L, R)).\n" + otherwise("is_of_type(r(L), R)"),
        "caught": "rev([_|_], _) :- catch(reverse([], _), _, true), fail.\n" + RIGHT,
        "built_in": "rev([_|_], _) :- msort([], _), fail.\n" + RIGHT,
        "in_line": "rev([_|_], _) :- forall(fail, true), fail.\n" + RIGHT,
    }

    def test_every_route_is_closed(self):
        own_unit = (":- set_test_options([load(always)]).\n:- begin_tests(u).\n"
                    "r(L, R) :- reverse(L, R).\n:- end_tests(u).\n")
        self.all_get(1, {**self.ROUTES, "unit": own_unit + otherwise("plunit_u:r(L, R)")})

    def test_every_route_is_closed_under_test(self):
        self.save("marks.plt", MARKS)
        for name, text in self.ROUTES.items():
            with self.subTest(name):
                self.save("ann.pl", ":- style_check(-singleton).\n" + text)
                output, _ = self.hornlet("--test", "ann.pl", "marks.plt", status=1)
                self.assertRegex(output, r"got: a call of \w+/2")
                self.assertIn("1 passed, 2 failed", output)

    def test_the_library_and_the_tests_may_use_it(self):
        marks = (":- forbidden([reverse/2, msort/2]).\n:- begin_tests(u).\n"
                 "test(a, R == E) :- rev([a, b], R), reverse([a, b], E).\n"
                 "test(b, R == E) :- rev([a, b], R), lists:reverse([a, b], E).\n"
                 "test(c, R == E) :- rev([a, b], R), maplist(reverse, [[a, b]], [E]).\n"
                 ":- end_tests(u).\n")
        uses = "rev([A, B], [B, A]) :- dif(f(X, _), f(A, B)), X = B.\n"
        self.assertEqual(self.points({"ann": uses, "bob": "rev(L, L).\nreverse(L, L).\n"},
                                     marks=marks), {"ann": 3, "bob": 0})
        self.assertIn("3 passed", self.quietly("--test", "class/ann.pl", "marks.plt"))

    def test_a_forbidden_name_may_be_the_exercise(self):
        marks = (":- use_module(library(lists)).\n:- forbidden([last/2, length/2]).\n"
                 ":- begin_tests(u).\ntest(a, X == b) :- once(last([a, b], X)).\n"
                 "test(b, N == 1) :- length([a], N).\n:- end_tests(u).\n")
        own = ("last([X], X).\nlast([_|T], X) :- last(T, X).\n"
               "length([], 0).\nlength([_|T], N) :- length(T, M), N is M + 1.\n")
        self.assertEqual(self.points({"own": own, "none": "other.\n"}, marks=marks),
                         {"own": 2, "none": 0})


class Faults(MarkingTest):
    def test_a_fault_in_the_test_file_stops_the_run(self):
        self.save("solution.pl", RIGHT)
        faults = {
            MARKS.replace("points(2)", "points(-2)"): "points(-2)",
            MARKS.replace("hidden", "hiden"): "hiden",
            MARKS.replace("msort/2", "msrot/2"): "no library has",
            MARKS + "oops(.\n": "marks.plt:9",
            ":- ensure_loaded(solution).\n" + MARKS: "rev/2 from `solution.pl`",
            "no_tests.\n": "no tests",
            MARKS + ":- abort.\n": "abort",
        }
        for marks, message in faults.items():
            with self.subTest(message):
                output, messages = self.grade({"ann": RIGHT}, marks=marks, status=1)
                self.assertEqual(output, "")
                self.assertIn(message, messages)

    def test_a_file_that_has_a_module_and_runs_its_tests_will_do(self):
        marks = (":- module(marks, []).\n:- writeln(hello).\n" + MARKS
                 + ":- initialization((run_tests, halt)).\n")
        self.all_get(7, {"ann": RIGHT}, marks=marks)

    def test_a_test_of_a_librarys_name_gets_a_warning(self):
        marks = ":- begin_tests(u).\ntest(a) :- last([a], a).\n:- end_tests(u).\n"
        self.assertIn("list it in forbidden/1", self.grade({"ann": RIGHT}, marks=marks)[1])

    def test_the_teacher_hears_of_a_fact_that_was_kept_back(self):
        _, messages = self.grade({"ann": otherwise("outer_case(L, R)")})
        self.assertIn(":- public outer_case/2.", messages)


@unittest.skipUnless(pathlib.Path("/proc/self/exe").exists(), "it needs Linux's /proc")
class Processes(MarkingTest):
    def test_starting_afresh_gives_what_copying_does(self):
        self.save("model.pl", RIGHT)
        students = {"right": ":- halt.\n" + RIGHT, "wrong": "rev(L, L).\n",
                    "spins": otherwise("repeat, fail"), "é/main": otherwise("reverse(L, R)")}
        options = ["--report=json", "--feedback=out", "--model=model.pl", *TIGHT]
        copied = self.grade(students, *options), self.feedback("wrong")
        with mock.patch.dict(os.environ, HORNLET_NO_FORK="1"):
            self.assertEqual((self.grade(students, *options), self.feedback("wrong")), copied)
        self.assertEqual(len(json.loads(copied[0][0])["students"]), 4)

    def test_strict_iso_marks_in_both_ways(self):
        marks = (":- begin_tests(u).\ntest(a, forall(member(X, [1, 2]))) :- ok(X).\n"
                 ":- end_tests(u).\n")
        students = {"ann": 'ok(1) :- "a" = [97].\n'}
        self.all_get(0.5, students, "--iso", "--feedback=out", marks=marks)
        with mock.patch.dict(os.environ, HORNLET_NO_FORK="1"):
            self.all_get(0.5, students, "--iso", marks=marks)

    def start_sleepers(self):
        """Gives the command's process and, once a test is running, its descendants."""
        self.save("marks.plt", ":- begin_tests(u).\ntest(a) :- nap.\ntest(b) :- true.\n"
                               ":- end_tests(u).\n")
        self.save("class/ann.pl", "nap :- sleep(1000).\n")
        process = subprocess.Popen(
            [HORNLET, "--grade=marks.plt", "--report=json", "class"], cwd=self.folder,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8",
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.addCleanup(process.kill)
        deadline = time.monotonic() + PATIENCE
        while len(descendants(process.pid)) < 2 and time.monotonic() < deadline:
            time.sleep(0.01)
        return process, descendants(process.pid)

    def test_a_signal_leaves_no_child(self):
        for number in [signal.SIGINT, signal.SIGKILL]:
            process, children = self.start_sleepers()
            self.assertEqual(len(children), 2)
            process.send_signal(number)
            # The children have its standard error too, so that ends only when they all have.
            self.assertEqual(process.communicate(timeout=10), ("", ""))
            self.assertEqual(process.returncode, -number)

    def test_a_crash_costs_one_test(self):
        process, children = self.start_sleepers()
        os.kill(children[-1], signal.SIGKILL)
        output, _ = process.communicate(timeout=PATIENCE)
        self.assertIn("crashed", output)
        self.assertEqual(json.loads(output)["students"][0]["points"], 1)


def descendants(parent):
    found = []
    for path in pathlib.Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = path.read_text().rpartition(")")[2].split()
        except OSError:
            continue
        if int(fields[1]) == parent:
            found += [int(path.parent.name), *descendants(int(path.parent.name))]
    return found


if __name__ == "__main__":
    unittest.main()
