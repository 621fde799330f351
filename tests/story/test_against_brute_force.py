"""Generated stories are trees. Brute force walks them with Python's arithmetic."""

import csv
import io
import random
import re

import pytest
from support.stories import QUICK, begin, follow, write_story

from saisei.kits.story.checking.search import search
from saisei.kits.story.files.loading import load_book
from saisei.kits.story.progress import Progress

FLAGS = ("a", "b", "c", "鍵", "sys_x", "sys_y")
TEXT_TESTS = ("t == 'ann'", "t != 'bo'", "t == u", "u == 'ann' or t == u", "t != u and t != 'ann'")
NAMES = ("ann", "bo", "cy", "di", "ed")  # what brute force types


class Author:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.flags = FLAGS[: rng.choice((2, 4, 4))] + FLAGS[4 : rng.choice((4, 4, 6))]
        self.defaults = {name: rng.choice((0, 0, 1, -1)) for name in self.flags}
        self.forks, self.has_texts, self.files = 6, seed % 2, []
        for _ in range(rng.choice((0, 1, 3))):  # each may lead to those before it
            self.files.append(self.block(forks=False))
        self.rows = [self.row(number) for number in range(rng.randint(2, 9))]

    def condition(self):
        rng, (one, other) = self.rng, self.rng.choices((*self.flags, "choice"), k=2)
        if self.has_texts and rng.random() < 0.3:
            return f"({rng.choice(TEXT_TESTS)})"
        forms = ["{0}", "not {0}", "{0} >= {2}", "{0} == {2}", "{2} > {0}", "{0} != {2} and {1}"]
        forms += ["{0} < {2} or {1} == 1", "{0} >= {2}", "{0} + 2 * {1} > {2}", "0 < {0} <= {2}"]
        return rng.choice(forms).format(one, other, rng.randint(0, 2))

    def effect(self):
        assignments = []
        for flag in self.rng.sample(self.flags, self.rng.choice((0, 1, 1, 2))):
            forms = ["= 1", "= 0", "= 2", f"= {self.condition()}"]
            if not flag.startswith("sys"):  # which brute force could count up for ever
                forms += ["+= 1", "+= 1", "+= 1", "-= 1", f"+= {self.rng.choice(self.flags)}"]
            sign, value = self.rng.choice(forms).split(" ", 1)
            logical = " and " in value or " or " in value
            assignments.append(f"{flag} {sign} {f'not not ({value})' if logical else value}")
        if self.has_texts and self.rng.random() < 0.15:
            assignments.append(self.rng.choice(("u = t", "t = 'bo'")))
        return "; ".join(assignments)

    def block(self, depth=0, forks=True):
        rng, steps = self.rng, []
        weights = {"line": 3, "set": 2, "if": 2, "menu": 4 if forks else 1, "call": 1, "stop": 0.3}
        weights |= {"random": 1, "input": 2 * self.has_texts * forks, "return": 0.4}
        weights |= {"visit": 2 * bool(self.files), "goto": bool(self.files)}
        for kind in rng.choices([*weights], weights.values(), k=rng.randint(0, 2 + (not forks))):
            if kind in ("menu", "call", "random", "input"):
                self.forks -= 1 + (kind == "input")
            if kind == "menu" and self.forks >= 0:
                options = [
                    (
                        self.condition() if rng.random() < 0.3 else "",
                        self.effect(),
                        rng.random() < 0.1,
                    )
                    for _ in range(rng.randint(1, 3))
                ]
                steps += [(kind, options), ("line",)]
            elif kind == "input" and self.forks >= 0:
                steps.append((kind, rng.choice("tu"), NAMES))
            elif kind in ("visit", "goto"):
                number = rng.randrange(len(self.files))
                steps.append((kind, f"f{number}{rng.choice(('', '.top'))}", self.files[number]))
            elif kind in ("call", "random") and self.forks >= 0:
                steps.append((kind, rng.choice(self.flags), rng.sample(range(3), 2)))
            elif kind == "if" and depth < 2:
                steps.append(
                    (kind, self.condition(), *(self.block(depth + 1, forks) for _ in "ab"))
                )
            elif kind in ("set", "stop", "line", "return"):
                steps.append((kind, self.effect()))
        return steps

    def row(self, number):
        rng = self.rng
        first = rng.choice((1, 1, 2, 3, 5))
        last = first + rng.choice((0, 0, 1, 3))
        when = self.condition() if rng.random() < 0.6 else ""
        is_ending = first > 1 and rng.random() < 0.4
        return f"r{number}", first, last, when, self.effect(), is_ending, self.block()

    def text(self, steps):
        for kind, *parts in steps:
            if kind == "menu":
                for condition, effect, leaves in parts[0]:
                    test = f"[if {condition}] " if condition else ""
                    yield f"* {test}Option -> {effect}{'; goto out' * leaves}"
            elif kind == "if":
                yield from (f"@if {parts[0]}", *self.text(parts[1]), "@else")
                yield from (*self.text(parts[2]), "@end")
            elif kind == "call":
                yield f"@call dice -> {parts[0]} in {parts[1][0]}, {parts[1][1]}"
            elif kind == "random":
                yield f"@random {parts[0]} in {parts[1][0]}, {parts[1][1]}"
            elif kind in ("input", "visit", "goto"):
                yield f"@{kind} {parts[0]}{' Who?' * (kind == 'input')}"
            else:
                yield {"line": "Mio: Hm.", "stop": "@stop", "return": "@return"}.get(
                    kind
                ) or f"@set {parts[0]}"

    def write(self, folder):
        table = io.StringIO()
        writer = csv.writer(table, lineterminator="\n")
        writer.writerow(["id", "phase", "when", "set", "kind"])
        files = {
            "flags": "flag,default\n" + "".join(f"{k},{v}\n" for k, v in self.defaults.items())
        }
        for name, first, last, when, effect, is_ending, steps in self.rows:
            writer.writerow([name, f"{first}-{last}", when, effect, "ending" * is_ending])
            files[name] = "\n".join([*self.text(steps), "@label out"])
        for number, steps in enumerate(self.files):
            files[f"f{number}"] = "\n".join(["@label top", *self.text(steps), "@label out"])
        if self.has_texts:  # a line that never runs settles that these hold text
            files["flags"] += "t,Ann\nu,\n"
            files["r0"] += "\n@stop\n@set t = 'x'; u = 'x'"
        files = {name: text.replace("'", '"') for name, text in files.items()}
        files["events"] = re.sub(r"'(\w+)'", r"“\1”", table.getvalue())
        return write_story(folder, **{k: v.replace("sys_", "sys.") for k, v in files.items()})


def holds(condition, flags):
    return not condition or eval(condition, {}, flags)


def after(effect, flags):
    flags = dict(flags)
    exec(effect, {}, flags)
    return flags


def ways_through(steps, flags, returns=()):
    """Yield the flags that each way through a scenario leaves. `returns` is the stack of visits."""
    if steps and steps[0][0] == "stop":
        yield flags
        return
    if not steps or steps[0][0] == "return":
        yield from ways_through(returns[-1], flags, returns[:-1]) if returns else [flags]
        return
    (kind, *parts), rest = steps[0], steps[1:]
    if kind == "menu" and any(holds(each[0], flags) for each in parts[0]):
        for number, (condition, effect, leaves) in enumerate(parts[0], 1):
            if holds(condition, flags):
                changed = after(effect, flags | {"choice": number})
                yield from ways_through([] if leaves else rest, changed, returns)
    elif kind in ("call", "random", "input"):
        for result in parts[1]:
            yield from ways_through(rest, flags | {parts[0]: result}, returns)
    elif kind in ("visit", "goto"):
        yield from ways_through(parts[1], flags, (*returns, rest) if kind == "visit" else returns)
    elif kind == "if":
        yield from ways_through(parts[1 if holds(parts[0], flags) else 2] + rest, flags, returns)
    else:
        yield from ways_through(rest, after(parts[0], flags) if kind == "set" else flags, returns)


def brute_force(author):
    """Return the rows that can run, the pairs that can follow each other, and every outcome."""
    reached, flow, outcomes, starts = set(), set(), set(), [author.defaults]

    def play(phase, done, flags):
        for number, (name, first, last, when, effect, is_ending, steps) in enumerate(author.rows):
            if number not in done and first <= phase <= last and holds(when, flags):
                reached.add(name)
                flow.add((done[-1], number))
                for left in (after(effect, each) for each in ways_through(steps, flags)):
                    start = author.defaults | {k: v for k, v in left.items() if k.startswith("sys")}
                    starts.extend([start] * (start not in starts))
                    outcomes.add(name) if is_ending else play(phase, (*done, number), left)
                return
        if phase < max(row[2] for row in author.rows):
            return play(phase + 1, done, flags)
        outcomes.add("")
        flow.add((done[-1], -2))

    for start in starts:
        play(1, (-1,), start | {"choice": 0, "t": "ann", "u": ""})
    return reached, flow, outcomes


@pytest.mark.parametrize("batch", range(4))
def test_the_checker_agrees_with_brute_force(batch, tmp_path):
    for seed in range(batch * 100, batch * 100 + 100):
        author = Author(seed)
        book = load_book(author.write(tmp_path / str(seed)))
        found, (reached, flow, outcomes) = search(book, scouts=seed % 3), brute_force(author)
        assert found.complete
        assert (found.reached, set(found.endings)) == (reached, outcomes - {""}), seed
        assert bool(found.dead_ends) == ("" in outcomes), seed
        assert search(book, with_flow=True).flow == flow, seed


@pytest.mark.slow
def test_each_route_leads_there_in_the_real_player(tmp_path, monkeypatch):
    routes, results = [], []
    monkeypatch.setattr(Progress, "draw", lambda *_: results.pop(0))
    for seed in range(200):
        folder = Author(seed).write(tmp_path / str(seed))
        found = search(load_book(folder))
        for ending, route in [
            *found.endings.items(),
            *(("", each) for each in found.dead_ends[:2]),
        ]:
            results[:] = route.results
            session = begin(folder, QUICK | route.lasting)
            assert follow(session, route.options, results, route.typed) == ending, seed
            routes.append(route)
    assert all(map(any, zip(*routes, strict=True))), "each part of a route came up"
