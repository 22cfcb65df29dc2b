"""Limits, statuses, offsets and dates that do not fit 32 bits."""

import os

from support import CommandLineTest

BEYOND = 2 ** 32 + 1


class WordSize(CommandLineTest):
    def run_goal(self, goal, *options):
        return self.quietly(*options, "-g", goal, "-t", "halt")

    def test_a_large_limit_is_not_cut_short(self):
        for limit in "inference", "output", "memory", "stack":
            for amount in BEYOND, 10 ** 30:
                with self.subTest(limit=limit, amount=amount):
                    output = self.run_goal(
                        "numlist(1, 99999, L), last(L, N), print(N)",
                        f"--{limit}-limit={amount}")
                    self.assertEqual(output, "99999")

    def test_garbage_atoms_fit_whatever_the_size_of_an_entry(self):
        goal = "forall(between(1, 400000, N), atom_concat(a, N, _)), print(ok)"
        for limit in "3m", "4m", "6m":
            with self.subTest(limit):
                output = self.run_goal(goal, f"--memory-limit={limit}")
                self.assertEqual(output, "ok")

    def test_a_file_is_read_beyond_four_gigabytes(self):
        with open(self.folder / "sparse", "wb") as file:
            file.seek(BEYOND)
            file.write(b"x")
        output = self.run_goal(
            "open(sparse, read, In),"
            f"set_stream_position(In, '$stream_position'(0, 1, 0, {BEYOND})),"
            "get_char(In, Char), print(Char)")
        self.assertEqual(output, "x")

    def test_a_file_has_a_date_after_2038(self):
        self.save("late", "")
        os.utime(self.folder / "late", (BEYOND, BEYOND))
        stored = int((self.folder / "late").stat().st_mtime)
        output = self.run_goal("time_file(late, T), S is integer(T), print(S)")
        self.assertEqual(output, str(stored))
