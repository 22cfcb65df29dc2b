"""The slips of logic that test_logic_damage.py makes in the text of a program."""

import collections
import re

from test_damage import TOKEN

Clause = collections.namedtuple("Clause", "name arity tokens goals")
Edit = collections.namedtuple("Edit", "clause start end text")
COMPARISONS = ["<", ">", "=<", ">=", "=:=", "=\\="]
OPPOSITES = {"==": "\\==", "\\==": "==", "\\=": "=", "#\\=": "#=", "#=": "#\\="}


def split(tokens, separators):
    """The runs of tokens between those separators that are outside all brackets."""
    runs, depth = [[]], 0
    for token in tokens:
        depth += (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}"))
        if depth == 0 and token[0] in separators:
            runs.append([])
        else:
            runs[-1].append(token)
    return runs


def clauses_of(text):
    """Leaves out directives. A clause's tokens end before its full stop."""
    tokens = [token for token in TOKEN.finditer(text) if not token["comment"]]
    clauses = []
    for run in split(tokens, ["."]):
        if run and run[0][0] != ":-":
            head, *body = split(run, [":-", "-->"])
            arity = len(split(head[2:-1], [","])) if len(head) > 1 else 0
            clauses.append(Clause(head[0][0], arity, run, split(body[0], [","]) if body else []))
    return clauses


def replacing(clause, token, text):
    return Edit(clause, token.start(), token.end(), text)


def swap_goals(text, clause, _):
    for first, second in zip(clause.goals, clause.goals[1:]):
        a, b, c, d = first[0].start(), first[-1].end(), second[0].start(), second[-1].end()
        yield Edit(clause, a, d, text[c:d] + text[b:c] + text[a:b])


def is_recursive(clause):
    return any(token[0] == clause.name for goal in clause.goals for token in goal)


def drop_base_clause(text, clause, clauses):
    if not is_recursive(clause) and any(is_recursive(other) for other in clauses
                                        if other[:2] == clause[:2]):
        start, end = clause.tokens[0].start(), clause.tokens[-1].end() + 1
        yield Edit(clause, start, end, "\n" * text.count("\n", start, end))


def add_cut(_, clause, __):
    end = clause.tokens[-1].end()
    yield Edit(clause, end, end, ", !" if clause.goals else " :- !")
    for goal in clause.goals:
        yield Edit(clause, goal[0].start(), goal[0].start(), "!, ")


def drop_cut(_, clause, __):
    return (replacing(clause, token, "true") for token in clause.tokens if token[0] == "!")


def atoms_in(clause):
    """The atoms that are whole arguments."""
    triples = zip(clause.tokens, clause.tokens[1:], clause.tokens[2:])
    return [token for before, token, after in triples
            if re.fullmatch(r"[a-z]\w*", token[0]) and before[0] in "(,[" and after[0] in ",)]"
            and [token] not in clause.goals]


def change_constant(_, clause, clauses):
    for token in clause.tokens:
        if token[0].isdigit():
            yield replacing(clause, token, str(int(token[0]) + 1))
            yield replacing(clause, token, str(abs(int(token[0]) - 1)))
    atoms = sorted({token[0] for other in clauses for token in atoms_in(other)})
    for token in atoms_in(clause):
        for step in (-1, 1):
            yield replacing(clause, token, atoms[(atoms.index(token[0]) + step) % len(atoms)])


def change_comparison(_, clause, __):
    for token in clause.tokens:
        if token[0] in COMPARISONS:
            yield from (replacing(clause, token, new) for new in COMPARISONS if new != token[0])
        elif token[0] in OPPOSITES:
            yield replacing(clause, token, OPPOSITES[token[0]])


def confuse_variables(_, clause, __):
    variables = [token for token in clause.tokens if token[0][0].isupper()]
    for token in variables:
        for name in sorted({other[0] for other in variables} - {token[0]}):
            yield replacing(clause, token, name)


KINDS = [swap_goals, drop_base_clause, add_cut, drop_cut, change_constant, change_comparison,
         confuse_variables]


def edits(text, kind):
    """Every way to make that kind of slip. None moves a clause to other lines."""
    clauses = clauses_of(text)
    return [edit for clause in clauses for edit in kind(text, clause, clauses)]
