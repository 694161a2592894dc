#!/usr/bin/python3
"""Seeded random expressions give what Jinja2 gives. Usage: jinja.py [COUNT [SEED]]

The grammar steers round the intended differences, which expressions.c tests: it reads nothing
missing, and does no arithmetic on text that holds a number. Where a part of an expression turns
out to be empty text (missing) or -0.0 (printed without its sign), a difference is only counted.
"""

import json
import math
import os
import random
import re
import subprocess
import sys

import jinja2

JINJA = jinja2.Environment(undefined=jinja2.StrictUndefined, optimized=False)
FAILURES = (ArithmeticError, TypeError, jinja2.UndefinedError)
NAMES = {
    "a": 7, "b": -3, "c": 2, "z": 0, "x": 2.675, "y": -0.125, "big": 1234567.5,
    "s": "boiler room", "t": "Édith's CAFÉ-bar (east)", "u": "  padded, text ",
    "ints": [3, 1, 2, 3, -8], "words": ["pear", "Apple", "fig", "apple"],
    "room": {"Name": "Hall", "area": "east", "wing": "North"},
    "rows": [{"n": 2, "w": "b", "o": {"k": 5}}, {"n": 0, "w": "C", "o": {"k": 4}},
             {"n": 2, "w": "a", "o": {"k": 9}}],
}

# @X is another expression. The first rule of each kind is its leaves. E has no brackets, so
# that precedence decides; P is text that may hold a number, and so is never an operand.
RULES = {
    "I": ["a ; b ; c ; z ; 1 ; 12 ; 1_000 ; ints[-1] ; rows[1].o.k ; rows.0['n']",
          "(@I + @I) ; (@I - @I) ; (@I * @I) ; (@I // @I) ; (@I % @I) ; (@I|abs) ; (@N|int)",
          "(@S|length) ; (@L|count) ; (@L|sum) ; (@L|min) ; (@L|max) ; (@L|first) ; (@L|last)",
          "@L[@I] ; (@R|sum(attribute='o.k', start=@I)) ; (@R|max(attribute='w')).n",
          "(@I if @B else @I) ; (@I|default(5)) ; (@I|default(5, true)) ; (@I or @I)"],
    "N": ["x ; y ; big ; 0.5 ; 2.5 ; 1e-3 ; a",
          "@I ; (@N + @N) ; (@N - @N) ; (@N * @N) ; (@N / @N) ; (@N // @N) ; (@N % @N) ; (-@N)",
          "(@N|round) ; (@N|round(2)) ; (@N|round(1, 'floor')) ; (@N|round(method='ceil'))",
          "(@N|round(-1)) ; (@N|float) ; (@N|abs) ; ((@N|abs) ** y) ; ([@N, @N]|max)"],
    "B": ["true ; false ; True",
          "(@N < @N) ; (@I <= @I < @I) ; (@I == @I) ; (@S != @S) ; (@S > @S) ; (@L >= @L)",
          "(@I in @L) ; (@S not in @W) ; (@S in @S) ; (@S in room) ; (not @I) ; (not @L)",
          "(@B and @B) ; (@B or @B) ; (@I is odd) ; (@I is not even) ; (@I is divisibleby 3)",
          "(@I is gt(@I)) ; (@S is string) ; (@L is mapping) ; @S.startswith(@S) ; (@L == @L)",
          "@S.endswith('m') ; (@I is in ints) ; (@N is number) ; (@S is defined)"],
    "S": ["s ; t ; u ; 'r' ; \"it's\" ; 'a\\tb\\u00e9' ; room.Name ; words[1]",
          "(@S|upper) ; (@S|lower) ; (@S|title) ; (@S|capitalize) ; (@S|trim) ; @S.strip('bm ')",
          "(@S ~ '#' ~ @I) ; (@S + @S) ; (s * (@I % 3)) ; (@S|replace(@S, @S)) ; t[@I:@I]",
          "(@S|replace('o', '', 1)) ; (@S|reverse) ; u[::-2] ; (@S|truncate(9)) ; (@W|join('+'))",
          "(@S|truncate(6, true, '…', 0)) ; (@W|max) ; '/'.join(@W) ; (@S|urlencode) ; s[@I]",
          "(@R|join(', ', attribute='w')) ; (@S if @B) ~ 'k'"],
    "P": ["x|string ; big ~ ''",
          "'%.2f'|format(@N + 1e-9) ; '%5d|%-6s|%+04d%%'|format(@N, @S, @I) ; '%x' % @I",
          "'%s=%08.1e' % (@S, @N + 1e-9) ; '{:,.1f} {:>9}'.format(@N + 1e-9, @S) ; @L|string",
          "'{1:03d}{0:*^7}{{}}'.format(@S, @I) ; '{:.0%}'.format(@N + 1e-9) ; @B ~ @W ~ room",
          "(@N + 0.0123)|round(1) ~ '' ; (@N|abs)|filesizeformat ; (@N / 7 + 0.01)|string",
          "(big * @I|abs)|filesizeformat(true) ; room|dictsort(by='value', reverse=@B)",
          "room|dictsort(@B) ; room|items|list ; {@S: @L, 'k': @B} ; room.keys()|list"],
    "L": ["ints ; [1, 2] ; [c]",
          "[@I, @I, @I] ; (@L + @L) ; (@L * 2) ; @L[@I:] ; @L[:@I:c] ; @L[@I:@I:-1] ; (@L|sort)",
          "(@L|sort(reverse=true)) ; (@L|reverse|list) ; (@L|unique|list) ; (@L|select|list)",
          "(@L|select('odd')|list) ; (@L|reject('>', @I)|list) ; (@L|map('abs')|list)",
          "(@R|map(attribute='o.k')|list) ; (@W|map('length')|list) ; (range(@I % 5)|list)"],
    "W": ["words ; ['b', 'B']",
          "[@S, @S] ; (@W|sort) ; (@W|sort(@B, @B)) ; (@W|unique|list) ; @S.split()",
          "@S.split('r', 1) ; (@W|map('replace', 'p', 'P')|list) ; (room|list)"],
    "R": ["rows",
          "(@R|selectattr('n')|list) ; (@R|rejectattr('n', 'eq', @I)|list)",
          "(@R|selectattr('w', 'in', ['a', 'C'])|list) ; (@R|sort(attribute='w'))",
          "(@R|sort(attribute='n', reverse=true)) ; (@R|unique(attribute='n')|list)"],
    "E": ["a ; b ; c ; z ; x ; -a ; -b|abs ; +y ; y|round(1) ; a is odd or c ; c ** c ** c",
          "@E + @E ; @E - @E ; @E * @E ; @E / @E ; @E // @E ; @E % @E ; -c ** c * @E",
          "@E < @E ; @E == @E ; @E >= @E ; @E and @E ; @E or @E ; (not @E) ; (@E or not @E)",
          "(@E if @E else @E) ; (a if @E else b if @E else c) ; (@E not in ints)"],
}


def generate(rng: random.Random, kind: str, depth: int, parts: list[str]) -> str:
    rules = RULES[kind]
    rule = rules[0] if depth == 0 or rng.random() < 0.1 else " ; ".join(rules[1:])
    form = rng.choice(rule.split(" ; "))
    parts.append(re.sub("@(.)", lambda m: generate(rng, m[1], depth - 1, parts), form))
    return parts[-1]


def in_jinja(text: str) -> object:
    return JINJA.compile_expression(text, undefined_to_none=False)(**NAMES)


def is_meant_to_differ(part: str) -> bool:
    try:
        value = in_jinja(part)
        return value in ("", "-0.0") or (isinstance(value, list) and "" in value)
    except FAILURES:
        return False


def agree(ours: object, theirs: object) -> bool:
    if isinstance(theirs, (list, tuple)):
        return isinstance(ours, list) and len(ours) == len(theirs) and all(map(agree, ours, theirs))
    if isinstance(theirs, float) and isinstance(ours, (int, float)):
        return math.isclose(ours, theirs, rel_tol=1e-15)
    return ours == theirs and isinstance(ours, bool) == isinstance(theirs, bool)


def main() -> int:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 1500
    rng = random.Random(int(sys.argv[2]) if len(sys.argv) > 2 else 6)
    cases: list[tuple[str, object, list[str]]] = []
    while len(cases) < count:
        parts: list[str] = []
        text = generate(rng, rng.choice("INBSSPPLWREEE"), rng.randint(1, 3), parts)
        try:
            value = in_jinja(text)
            json.dumps(value)
        except FAILURES:
            continue
        cases.append((text, value, parts))

    lines = [json.dumps(NAMES)] + ["{{ " + text + " }}" for text, _, _ in cases]
    program = os.environ["VITRINE_BUILD"] + "/tests/spec/evaluate"
    output = subprocess.check_output([program], input="\n".join(lines), encoding="utf-8")
    wrong = meant = 0
    for (text, theirs, parts), line in zip(cases, output.splitlines(), strict=True):
        ours = json.loads(line)[0]
        if agree(ours, theirs):
            continue
        if any(map(is_meant_to_differ, parts)):
            meant += 1
        else:
            wrong += 1
            print(f"{text}\n  gave {ours!r}, and Jinja {theirs!r}")
    print(f"{count - wrong - meant} of {count} agree, and {meant} differ as they are meant to")
    return wrong > 0 or meant > count // 200


if __name__ == "__main__":
    sys.exit(main())
