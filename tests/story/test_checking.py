from xml.etree import ElementTree

import pytest
from story_checking import write_long_story
from support import saisei, shared
from support.stories import write_story

from saisei.kits.story.checking.search import search
from saisei.kits.story.files.loading import load_book

ENDS = "id,phase,when,kind\nstart,1,,\nend,2,,ending\n"


def checked(folder, *options):
    outcome = saisei("story", "check", folder, "--json", *options)
    report = outcome._replace(status=0).json
    assert outcome.status == (0 if report["passed"] else 1)
    return report


def test_the_sample_story():
    report = checked(shared("data/story/lantern"))
    assert report["endings"] == {"900": [1, 1], "910": [2]}
    assert (report["unreachable"], report["dead_ends"]) == (["210"], [[1, 2]])
    assert (report["passed"], report["complete"]) == (False, True)
    assert (report["never_read"], report["never_set"]) == (["sys.cleared"], [])


def test_idle_flags_and_missing_files_are_reported(tmp_path):
    start = "@background pier\n@music waltz\n@sound chime\n@set idle += 1; coins = 2\n{coins}\n"
    folder = write_story(tmp_path, ENDS, start=start + "@if ghost\n@end\n@background navy")
    report = checked(folder)
    assert (report["never_read"], report["never_set"]) == (["idle"], ["ghost"])
    assert (report["missing"], report["passed"]) == (["pier", "waltz", "end.txt"], False)
    assert "pier, wanted by start.txt, line 1" in saisei("story", "check", folder).out


def test_an_ending_that_needs_three_earlier_games(tmp_path):
    events = "id,phase,when,set,kind\ntrue,1,sys.games >= 3,,ending\nusual,1,,sys.games += 1,ending"
    folder = write_story(tmp_path, events, true="At last.", usual="Again.")
    report = checked(folder)
    assert report["passed"]
    assert report["routes"]["endings"]["true"]["sys"] == {"sys.games": 3}


def test_a_scene_declares_its_results(tmp_path):
    events = """
        id,phase,when,kind,scene
        lake,1,,,"fishing -> caught in 0, 2-3"
        one,2,caught == 1,ending,
        many,2,caught > 2,ending,
    """
    report = checked(write_story(tmp_path, events, one="", many=""))
    assert report["unreachable"] == ["one"]
    assert report["routes"]["endings"]["many"]["results"] == [3]
    assert report["dead_ends"] == [[]]


@pytest.mark.parametrize(
    ("loop", "dead_ends"),
    [
        ("Round and round.\n@goto top", [[2]]),
        ("* Again -> goto top\n* And again -> goto top", [[2]]),
        ("* Again -> asked += 1; goto top\n* [if asked > 3] Leave", []),
    ],
)
def test_a_loop_with_no_way_out_is_a_dead_end(tmp_path, loop, dead_ends):
    start = f"* Safe -> goto out\n* Risky\n@label top\n{loop}\n@label out"
    report = checked(write_story(tmp_path, ENDS, start=start, end=""))
    assert (report["complete"], report["dead_ends"]) == (True, dead_ends)


def test_an_incomplete_search_claims_nothing(tmp_path):
    events = "id,phase,when,kind\nstart,1,,\nfar,2,n * n == 1000000,ending\nnear,2,n == 0,ending"
    start = "@label top\n* Stop\n* Count -> n += 1; goto top"
    folder = write_story(tmp_path, events, start=start, far="", near="")
    report = checked(folder, "--most-states", 500)
    assert (report["passed"], report["complete"]) == (False, False)
    assert (report["unreachable"], report["undecided"]) == ([], ["far"])
    assert report["endings"] == {"near": [1]}
    words = saisei("story", "check", folder, "--most-states", 500).out
    assert "incomplete" in words and "Unreachable" not in words


def test_flags_are_forgotten_inside_a_phase_and_inside_a_scenario(tmp_path):
    start = "".join(f"* Yes -> f{n} = 1\n* No\n@if f{n}\nGood.\n@end\n" for n in range(60))
    assert checked(write_story(tmp_path, ENDS, start=start, end=""))["states"] < 200


def test_a_long_story_needs_few_states(tmp_path):
    found = search(load_book(write_long_story(tmp_path, phases=40)))
    assert found.complete and len(found.reached) == 400 and not found.dead_ends
    assert found.states < 30_000  # of 2**40 routes and more


def test_the_graph_shows_every_row_and_keeps_a_title_as_text(tmp_path):
    events = "id,phase,when,kind\nstart,1,,\nend,2,choice == 1,ending\nlost,2,0,"
    start = "@title <script>&\n* A\n* B"
    checked(
        write_story(tmp_path, events, start=start, end="", lost=""), "--graph", tmp_path / "g.svg"
    )
    svg = ElementTree.parse(tmp_path / "g.svg").getroot()
    texts = [each.text for each in svg.findall("{*}text")]
    assert {"start <script>&", "ending, phase 2", "unreachable, phase 2", "Dead end"} <= {*texts}
    assert len(svg.findall("{*}path")) == 3


def test_bad_arguments(tmp_path):
    assert saisei("story", "check", tmp_path / "none").refused("not a folder")
    assert saisei("story", "play", tmp_path).refused("no events.csv")
    assert saisei("story", "check", tmp_path, "--graph", tmp_path / "events.csv").refused(".svg")
