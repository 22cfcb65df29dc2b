"""Damages the sample programs one token at a time, and sees which line gets the blame."""

import random
import re

from support import ROOT, CommandLineTest

TRIALS_PER_PROGRAM = 40
TOKEN = re.compile(r"""(?P<comment>%.*|/\*(?s:.*?)\*/)|0'(?:\\.|''|.)|'(?:\\.|[^'\\])*'"""
                   r"""|"(?:\\.|[^"\\])*"|\d+\.\d+|\w+|[-+*/\\^<>=~:.?@#&$]+|\S""")

# Only the reader can say which damaged files still parse.
PARSES = """
parses(File) :-
    setup_call_cleanup(open(File, read, Stream),
                       catch(read_all(Stream), error(syntax_error(_), _), fail),
                       close(Stream)).
read_all(Stream) :-
    read(Stream, Term),
    (   Term == end_of_file -> true
    ;   forall(Term = (:- op(P, T, N)), op(P, T, N)), read_all(Stream)
    ).
"""


def damage(text, chance):
    """Drops, doubles or swaps a token. Returns the new text and the lines that changed."""
    tokens = [match for match in TOKEN.finditer(text) if not match["comment"]]
    index = chance.randrange(len(tokens) - 1)
    token, following = tokens[index], tokens[index + 1]
    kind = chance.choice(["drop", "double", "swap"])
    last = following if kind == "swap" else token
    new = {"drop": "", "double": f"{token[0]} {token[0]}",
           "swap": following[0] + text[token.end():following.start()] + token[0]}[kind]
    lines = {text.count("\n", 0, match.start()) + 1 for match in (token, last)}
    return text[:token.start()] + new + text[last.end():], lines


class Damage(CommandLineTest):
    def measure(self, seed):
        """Returns the number of files that no longer parse, and those blamed on another line."""
        chance = random.Random(seed)
        broken, misses = 0, []
        self.save("parses.pl", PARSES)
        programs = sorted((ROOT / "programs").glob("*.pl"))
        for program in programs:
            self.save(program.name, program.read_text(encoding="utf-8"))
        for program in programs:
            damaged = {}
            for trial in range(TRIALS_PER_PROGRAM):
                name = f"damaged{trial}.pl"
                text, damaged[name] = damage(program.read_text(encoding="utf-8"), chance)
                self.save(name, text)
            goal = f"forall((member(F, {list(damaged)}), \\+ parses(F)), writeln(F))"
            names, _ = self.hornlet("--on-error=print", "-g", goal, "-t", "halt", "parses.pl",
                                    program.name)
            for name in names.split():
                _, messages = self.hornlet("-g", "true", "-t", "halt", name, status=1)
                first = re.search(rf"^{name}:(\d+):\d+: error", messages, re.MULTILINE)
                broken += 1
                if not first or int(first[1]) not in damaged[name]:
                    misses.append(f"{program.name}, lines {damaged[name]}:\n{messages}")
        return broken, misses

    def test_the_first_error_is_nearly_always_on_the_damaged_line(self):
        broken, misses = self.measure(seed=1)
        self.assertGreater(broken, 300)
        self.assertLessEqual(len(misses), broken // 10, "\n".join(misses))
