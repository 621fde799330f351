"""Makes small programs of scripts, and edits them in ways that keep what they log.

A program maps each script's name to its parameter and its body. A statement is a line of text, or
a list of its header and one or two bodies.
"""

import copy
import re

HEAD = """\
from saisei import *

class Main(Scene):
    log: list = []
    total: int = 0

    def enter(self, world):
        world.start(self.main(2))
"""
LOCALS = "count", "speed"


def make_program(chance):
    helpers = ["attack", "retreat"]
    program = {"main": ["level", _script(chance, helpers, 5)]}
    for place, name in enumerate(helpers):
        program[name] = ["level", _script(chance, helpers[place + 1 :], 3)]
    return program


def _script(chance, callees, length):
    start = [f"{name} = {chance.randint(1, 5)}" for name in LOCALS]
    return [*start, *_block(chance, callees, 2, length), "yield"]


def _block(chance, callees, depth, length=1):
    return [_statement(chance, callees, depth) for _ in range(chance.randint(length, length + 2))]


def _statement(chance, callees, depth):
    name, other = chance.choice(LOCALS), chance.choice([*LOCALS, "level", "self.total", "3"])
    kinds = ["say", "say", "show", "set", "wait", "wait"] + ["call"] * bool(callees)
    match chance.choice(kinds + ["if", "for"] * bool(depth)):
        case "say":
            return f"self.log.append('{chance.choice('abcdefgh')}')"
        case "show":
            return f"self.log.append({name} * 10 + {other})"
        case "set":
            return chance.choice([f"{name} = ({name} + {other}) % 7", f"self.total += {name}"])
        case "wait":
            return chance.choice(["yield", f"yield wait({chance.randint(1, 3)})"])
        case "call":
            return f"yield from self.{chance.choice(callees)}({name})"
        case "if":
            test = f"if ({name} + {other}) % 2 == 0:"
            return [test, _block(chance, callees, depth - 1), _block(chance, callees, depth - 1)]
    return [f"for turn{depth} in range(2):", _block(chance, callees, depth - 1)]


def source_of(program):
    lines = [HEAD]
    for name, (parameter, body) in program.items():
        lines += ["    @script", f"    def {name}(self, {parameter}):", *_lines(body, 8), ""]
    return "\n".join([*lines, "game = Game(Main, name='refactored')", ""])


def _lines(body, indent):
    for each in body or ["pass"]:
        yield " " * indent + (each if isinstance(each, str) else each[0])
        for number, inner in enumerate([] if isinstance(each, str) else each[1:]):
            yield from [" " * indent + "else:"] * number
            yield from _lines(inner, indent + 4)


def _places(program):
    def within(body):
        for index, each in enumerate(body):
            yield body, index
            for inner in [] if isinstance(each, str) else each[1:]:
                yield from within(inner)

    return [place for _, body in program.values() for place in within(body)]


def _matching(program, *patterns):
    """List the places where statements in a row begin as these patterns do."""
    return [
        (body, index)
        for body, index in _places(program)
        if len(body) >= index + len(patterns)
        and all(
            re.match(pattern, each if isinstance(each, str) else each[0])
            for pattern, each in zip(patterns, body[index:], strict=False)
        )
    ]


def _renamed(part, names):
    if isinstance(part, str):
        return re.sub(r"(?<![.'])\b\w+\b", lambda word: names.get(word[0], word[0]), part)
    return [_renamed(each, names) for each in part]


def rename(program, chance):
    name = chance.choice([*program])
    swap = dict(zip(LOCALS, reversed(LOCALS), strict=True))
    names = chance.choice([{"count": "shots"}, {"level": "rank"}, {"turn2": "wave"}, swap])
    program[name] = _renamed(program[name], names)


def retune_a_wait(program, chance):
    body, index = chance.choice(_matching(program, r"yield wait"))
    body[index] = f"yield wait({chance.randint(4, 6)})"


def invert_an_if(program, chance):
    body, index = chance.choice(_matching(program, "if "))
    test, first, second = body[index]
    inverted = chance.choice([test.replace("==", "!="), f"if not ({test[3:-1]}):"])
    body[index] = [inverted, second, first]


def extract_a_helper(program, chance):
    movable = r"self.log.append\('|yield$|yield wait"
    length = chance.randint(1, 3)
    body, index = chance.choice(_matching(program, *[movable] * length))
    part = body[index : index + length]
    if not any(each.startswith("yield") for each in part):
        raise IndexError
    program["extracted"] = ["level", part]
    body[index : index + length] = ["yield from self.extracted(0)"]


def inline_a_helper(program, chance):
    body, index = chance.choice(_matching(program, "yield from"))
    callee, argument = re.findall(r"self\.(\w+)\((\w+)\)", body[index])[0]
    names = {each: f"inner_{each}" for each in (*LOCALS, "level", "turn1", "turn2")}
    body[index : index + 1] = [f"inner_level = {argument}", *_renamed(program[callee][1], names)]


def move_a_line_across_a_yield(program, chance):
    line, pause = r"self\.|(count|speed) =", r"yield$|yield wait"
    body, index = chance.choice(_matching(program, line, pause) + _matching(program, pause, line))
    body[index : index + 2] = body[index + 1], body[index]


def move_a_line_into_a_helper(program, chance):
    body, index = chance.choice(_matching(program, r"self.log.append\('", "yield from"))
    if len(_matching(program, re.escape(body[index + 1].partition("(")[0]))) > 1:
        raise IndexError
    callee = re.findall(r"self\.(\w+)", body[index + 1])[0]
    program[callee][1].insert(0, body.pop(index))


def respell_a_line(program, chance):
    body, index = chance.choice(_matching(program, r"self.total \+="))
    body[index] = body[index].replace("+=", "= self.total +")


def add_an_idle_line(program, chance):
    body, index = chance.choice(_places(program))
    body.insert(index, chance.choice(["unused = 0", "assert self.total >= 0", "landmark('here')"]))


def name_a_constant(program, chance):
    name = chance.choice([*program])
    if "% 7" not in str(program[name]):
        raise IndexError
    program[name] = _renamed(program[name], {"7": "period"})
    program[name][1].insert(0, "period = 7")


REFACTORINGS = [
    rename,
    retune_a_wait,
    invert_an_if,
    extract_a_helper,
    inline_a_helper,
    move_a_line_across_a_yield,
    move_a_line_into_a_helper,
    respell_a_line,
    add_an_idle_line,
    name_a_constant,
]


def refactored(refactoring, chance):
    """Return a program to which this refactoring applies, and what it becomes."""
    while True:
        old = make_program(chance)
        new = copy.deepcopy(old)
        try:
            refactoring(new, chance)
        except IndexError:
            continue
        return old, new
