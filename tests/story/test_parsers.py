import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from saisei.kits.story.expressions import LARGEST_VALUE, apply, parse_condition, parse_effect
from saisei.kits.story.files.problems import Mistake, Problems
from saisei.kits.story.files.scenarios import COMMANDS, parse_scenario
from saisei.kits.story.steps import ENDLESS, Choice


class Zeros(dict):
    def __missing__(self, name):
        return 0


def joined(inner, signs, form="({} {} {})"):
    return st.tuples(inner, st.sampled_from(signs), inner).map(lambda parts: form.format(*parts))


SUMS = st.recursive(
    st.sampled_from(["a", "b", "-a", "0", "1", "7", "-3"]),
    lambda inner: joined(inner, "+-*") | joined(inner, "+-*", "{} {} {}"),
    max_leaves=6,
)
CONDITIONS = st.recursive(
    joined(SUMS, ["==", "!=", "<", "<=", ">", ">="], "{} {} {}"),
    lambda inner: (
        joined(inner, ["and", "or"])
        | joined(inner, ["and", "or"], "{} {} {}")
        | inner.map("not {}".format)
    ),
    max_leaves=4,
)
PIECES = [
    "a",
    "鍵",
    "choice",
    "1",
    "1.0",
    "²",
    "٣",
    "(",
    ")",
    " and ",
    " not ",
    "goto x",
    " in ",
    " ",
]
PIECES += [
    *"+-*=<>;,\n[]{}:：\\",
    "+=",
    "==",
    "->",
    "[if ",
    "[color=",
    "｜",
    "《",
    "》",
    " with ",
    " at ",
]
NOISE = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=10).map("".join)
STARTS = st.sampled_from(["", "* ", "Mio: ", "@label x", "@goto x", *(f"@{n} " for n in COMMANDS)])


@settings(max_examples=150)
@given(SUMS | CONDITIONS, st.integers(-4, 4), st.integers(-4, 4))
def test_expressions_mean_what_python_means(text, a, b):
    flags = {"a": a, "b": b}
    assert parse_condition(text).value(flags) == eval(text, {}, dict(flags))
    assert flags == {"a": a, "b": b}


@settings(max_examples=400)
@given(NOISE, st.sampled_from(["", "a = "]))
def test_any_cell_is_run_or_refused(text, start):
    try:
        if start:
            apply(parse_effect(start + text), flags := Zeros())
            assert all(type(each) in (int, str) for each in flags.values())
        else:
            assert isinstance(parse_condition(text).value(Zeros()), int | str)
    except Mistake as refusal:
        assert str(refusal).endswith(".")


@settings(max_examples=300)
@given(st.lists(st.tuples(STARTS, st.just("") | NOISE).map("".join), max_size=6).map("\n".join))
def test_any_scenario_is_run_or_refused_by_line(text):
    problems, index = Problems(), 0
    scenario = parse_scenario(text, "a.txt", problems)
    assert all(each.startswith("a.txt, line ") for each in problems.found)
    if not problems.found:
        index = scenario.proceed(index, Zeros(), silently=True)
        assert index == ENDLESS or 0 <= index <= len(scenario.steps)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("(" * 31 + "1" + ")" * 31, "nested"),
        ("not " * 400 + "1", "nested"),
        ("-" * 1500 + "1", "nested"),
        ("1+" * 1000 + "1", "too long"),
        ("1234567890", "9 digits"),
        ("1.5", "whole"),
        ("a && b", "Write `and`"),
        ("a += 1", "out of place"),
        ("__import__('os')", "out of place"),
    ],
    ids=range(9),
)
def test_a_condition_is_refused(text, words):
    with pytest.raises(Mistake, match=words):
        parse_condition(text)


def test_what_is_just_within_the_limits_runs():
    assert parse_condition("(1 or 1 and 1 < 1 + 1 * " * 30 + "1" + ")" * 30).value({}) == 1
    assert parse_condition("1+" * 999 + "1").value({}) == 1000
    apply(parse_effect("a = a * a;" * 100), flags := {"a": 2})
    assert flags == {"a": LARGEST_VALUE}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("@if a\n" * 31 + "@end\n" * 31, "nested"),
        ("a\n" * 50_001, "50,000 lines"),
        ("a" * 1001, "1,000 characters"),
        ("* a\n" * 21, "20 options"),
        ("@call f -> x in 0-999999999", "too many results"),
        ("@wait 999", "up to 600"),
    ],
    ids=range(6),
)
def test_a_scenario_is_refused(text, words):
    parse_scenario(text, "a.txt", problems := Problems())
    assert words in problems.found[0]


@pytest.mark.parametrize(
    ("line", "speaker", "text"),
    [
        ("Mio: Hello: again", "Mio", "Hello: again"),
        ("澪：雨だ。", "澪", "雨だ。"),
        ("Mrs. Old Hatano : Bonjour", "Mrs. Old Hatano", "Bonjour"),
        ("Guard 2: Halt", "Guard 2", "Halt"),
        ("At 10:30 it came.", "", None),
        ("She had only one rule: never.", "", None),
        ("「いい：だめ」", "", None),
        ("*sigh* Not again.", "", None),
        ("\\Note: not speech", "", "Note: not speech"),
    ],
)
def test_speech_and_narration(line, speaker, text):
    (words,) = parse_scenario(line, "a.txt", Problems()).words
    assert words[:3] == (speaker, text or line, False)


def test_a_full_width_scenario_reads_as_the_plain_one():
    plain = "@if a >= 1\n* [if b] Go -> c += 1; goto x\n* Stay\n@end\n@label x\n@wait 0.5"
    wide = plain.translate({code: code + 0xFEE0 for code in range(33, 127)} | {32: 0x3000})
    for text in (plain, wide):
        scenario = parse_scenario(text, "a.txt", problems := Problems())
        assert not problems.found and scenario.steps[2].ticks == 30
        flags = {"a": 1, "b": 0, "c": 0}
        choice = scenario.steps[scenario.proceed(0, flags)]
        assert isinstance(choice, Choice) and choice.offered(flags) == [2]
        assert (choice.answer(1, 1, flags), flags["c"]) == (2, 1)
