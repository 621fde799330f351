"""What the traces cannot show: motion, expressions, chance and memory."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.bulletml import document, fire, fires, repeat, started

from saisei import Vec
from saisei.kits.danmaku.bulletml import BulletML, layout

NUMBERS = st.sampled_from(["1", "2.5", "7", "0.25", "$rank"])
EXPRESSIONS = st.recursive(
    NUMBERS,
    lambda inner: st.one_of(
        st.builds("{} {} {}".format, inner, st.sampled_from("+-*"), inner),
        st.builds("{} / {}".format, inner, NUMBERS),
        st.builds("{}({})".format, st.sampled_from(["", "-", "+"]), inner),
    ),
    max_leaves=8,
)


def test_a_repeat_runs_all_its_actions_and_a_stray_child_is_a_warning():
    body = f"<action>{fire('10')}</action><action>{fire('20')}</action><wait>2</wait>"
    top = f"<repeat><vanish/><times>2</times>{body}</repeat><speed>9</speed>"
    assert fires(top) == [(0, 10, 1), (0, 20, 1), (2, 10, 1), (2, 20, 1)]
    assert BulletML(document(top), name="p.xml").warnings == (
        "p.xml:2: <repeat> cannot hold <vanish>. It is ignored.",
        "p.xml:2: <repeat> cannot hold <wait>. It runs with the repeat's actions.",
        "p.xml:2: <action> cannot hold <speed>. It is ignored.",
    )


def turn(kind, amount, term=1):
    direction = f'<direction type="{kind}">{amount}</direction>'
    return f"<changeDirection>{direction}<term>{term}</term></changeDirection>"


def shot(kind, amount=0):
    return f'<fire><direction type="{kind}">{amount}</direction><bullet/></fire>'


@pytest.mark.parametrize(
    ("kind", "after"), [("absolute", 75), ("relative", 255), ("aim", 245), ("sequence", 170)]
)
def test_a_sequence_counts_from_a_turns_target(kind, after):
    rest = f'<action label="turn">{turn(kind, 60, 30)}</action>'
    assert fires('<actionRef label="turn"/>' + shot("sequence", 15), rest) == [(0, after, 1)]


def test_a_turn_that_no_sequence_counts_from_leaves_the_state_as_it_was_released():
    top = repeat(3, turn("absolute", 60) + shot("aim") + shot("sequence", 15))
    assert not BulletML(document(top))._code[:, layout.SETS_LAST].any()


@pytest.mark.parametrize(
    ("first", "wanted"),
    [
        (turn("sequence", 2, 99), [(2, 2), (3, 4), (5, 8)]),
        (turn("sequence", 2, 99) + "<wait>3</wait>", [(4, 6), (6, 10), (8, 14)]),
    ],
)
def test_a_bullets_later_action_keeps_libbulletmls_time(first, wanted):
    later = repeat(3, shot("relative") + "<wait>2</wait>")
    found = fires(fire(actions=f"<action>{first}</action><action>{later}</action>"))
    assert [each[:2] for each in found[1:]] == wanted


@settings(max_examples=60)
@given(EXPRESSIONS)
def test_expressions_agree_with_python(text):
    expected = eval(text.replace("$rank", "0.5"))
    assert fires(fire(speed=text), ticks=1)[0][2] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("text", "value"),
    [("7%4", 3), ("-7%4", -3), ("-(-2)", 2), ("010", 10), (".5e1", 5), ("$4", 1), ("$RAND", 0.5)],
)
def test_expressions_that_other_runners_get_wrong(text, value):
    assert fires(fire(speed=text))[0][2] == value


def velocities(actions, ticks, kind="vertical", direction="90"):
    swarm = started(document(fire(direction, "2", f"<action>{actions}</action>"), kind=kind))
    seen = []
    for _ in range(ticks):
        swarm.step()
        seen.append(Vec(swarm.vx[0], swarm.vy[0]))
    return seen


def change(tag, kind, value, term):
    part = f'<{tag.lower()} type="{kind}">{value}</{tag.lower()}>'
    return f"<change{tag}>{part}<term>{term}</term></change{tag}>"


def test_a_change_is_linear_from_the_next_tick_and_ends_on_target():
    speeds = [each.x for each in velocities(change("Speed", "absolute", 4, 4), 8)]
    assert speeds == [2, 2, 2.5, 3, 3.5, 4, 4, 4]
    assert [each.x for each in velocities(change("Speed", "relative", 1, 0), 4)] == [2, 2, 3, 3]


@pytest.mark.parametrize(
    ("kind", "value", "halfway"),
    [
        ("relative", 270, -45),
        ("relative", 180, -90),
        ("absolute", 350, -50),
        ("sequence", 100, 100),
    ],
)
def test_turns_go_the_short_way_except_in_sequence(kind, value, halfway):
    heading = velocities(change("Direction", kind, value, 2), 3)[2]
    assert math.degrees(math.atan2(heading.y, heading.x)) == pytest.approx(halfway)


def test_accel_adds_a_velocity_and_a_horizontal_pattern_is_turned():
    accel = (
        '<accel><horizontal type="sequence">0.5</horizontal><vertical>3</vertical><term>2</term>'
        '</accel><wait>2</wait><accel><vertical type="relative">1</vertical><term>1</term></accel>'
    )
    assert velocities(accel, 5)[2:] == [(2.5, 1.5), (3, 3), (3, 4)]
    assert velocities(accel, 5, "horizontal", "270")[2:] == [(1.5, 1.5), (3, 1), (4, 1)]


def test_a_shot_aims_at_the_target_or_else_down_in_the_swarms_unit():
    swarm = started(document(repeat(2, "<fire><bullet/></fire><wait>1</wait>")), speed_unit=5)
    swarm.step(target=(-30, 40))
    swarm.step()
    assert [*swarm.vx, *swarm.vy] == pytest.approx([-3, 0, 4, 5])


def test_rand_is_uniform_and_follows_the_seed():
    def speeds(seed):
        swarm = started(document(repeat(4000, fire("90", "$rand"))), seed=seed)
        swarm.step()
        return swarm.vx.tolist()

    assert speeds(1) == speeds(1) != speeds(2)
    assert sorted(speeds(1)) == pytest.approx([n / 4000 for n in range(4000)], abs=0.04)


def test_a_bullet_that_vanishes_finishes_its_tick_however_much_it_fires():
    burst = f"<action><vanish/>{repeat(5000, fire())}<wait>1</wait>{fire()}</action>"
    assert len(fires(fire(actions=burst))) == 1 + 5000


def test_an_action_that_calls_itself_last_needs_no_more_memory():
    again = '<actionRef label="spin"><param>$1+1</param></actionRef>'
    rest = (
        f'<action label="spin">{change("Speed", "absolute", "$1", 1)}<wait>1</wait>{again}</action>'
    )
    swarm = started(document(fire("90", actions=again), rest))
    for _ in range(3000):
        swarm.step()
    assert swarm.vx[0] == 2999
    assert len(swarm._machines) < 26


def test_parameters_come_back_after_a_call_and_reach_fired_bullets():
    inner = f'<action label="inner">{repeat("$2", fire(speed="$1") + "<wait>1</wait>")}</action>'
    call = '<actionRef label="inner"><param>$1*2</param><param>2</param></actionRef>'
    child = f"<action>{fire(speed='$1+10')}</action>"
    outer = f'<action label="outer">{call}{fire(speed="$1", actions=child)}</action>'
    got = fires('<actionRef label="outer"><param>3</param></actionRef>', inner + outer)
    assert got == [(0, 0, 6), (1, 0, 6), (2, 0, 3), (3, 0, 13)]
