from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saisei import BadInputError
from saisei.plugins import Entry
from saisei.plugins.ordering import ordered

SECTIONS = {"play": ["Resume"], "files": ["Save", "Load"], "options": [], "leave": ["Quit"]}


def entry(name, plugin="one", **place):
    return Entry("menu", name, print, plugin=plugin, **place)


def names(entries, warnings=None):
    warn = pytest.fail if warnings is None else warnings.append
    return " ".join(each.name for each in ordered("menu", SECTIONS, entries, warn))


def test_entries_stand_beside_their_anchors_in_any_install_order():
    entries = [
        entry("A", after=("Save",)),
        entry("B", "two", before=("A",)),
        entry("C", before=("play",)),
        entry("D", "two"),
        entry("E", section="files"),
    ]
    for shuffled in permutations(entries):
        assert names(shuffled) == "C Resume Save B A Load E D Quit"


def test_a_missing_anchor_falls_back_to_the_end_of_its_section_with_a_warning():
    warnings = []
    found = names([entry("A", section="play", after=("Svae",))], warnings)
    assert found == "Resume A Save Load Quit"
    assert len(warnings) == 1 and "'one'" in warnings[0] and "Did you mean 'Save'" in warnings[0]


@pytest.mark.parametrize(
    "entries",
    [
        [entry("A", after=("B",)), entry("B", "two", after=("A",))],
        [entry("A", after=("leave",)), entry("B", "two", after=("A",), before=("Save",))],
        [entry("A"), entry("A", "two")],
    ],
)
def test_a_cycle_or_a_duplicate_names_the_plugins(entries):
    with pytest.raises(BadInputError) as caught:
        names(entries)
    assert "'one'" in str(caught.value) and "'two'" in str(caught.value)


@given(st.permutations("ABCDE"), st.lists(st.tuples(*[st.integers(0, 6)] * 2), max_size=10))
def test_any_wishes_that_can_be_met_are_met(shuffled, pairs):
    possible = [*shuffled[:2], "Save", "Load", *shuffled[2:]]
    wishes = [(possible[min(pair)], possible[max(pair)]) for pair in pairs if pair[0] != pair[1]]
    entries = [
        entry(
            name,
            after=tuple(first for first, second in wishes if second == name),
            before=tuple(second for first, second in wishes if first == name),
        )
        for name in "ABCDE"
    ]
    found = names(entries).split()
    assert sorted(found) == sorted([*possible, "Resume", "Quit"])
    assert all(found.index(first) < found.index(second) for first, second in wishes)
