"""Packets are anybody's bytes. Every relay here is an object, and no socket is opened."""

from random import Random

import msgspec
import pytest
from fake_network import Network, Player, restless

from saisei.errors import BadInputError, LoadError
from saisei.net import handover, packets, parcels
from saisei.net.addresses import Place, parse_place, place_to_host
from saisei.net.moves import STILL, Move, Spelling
from saisei.net.packets import (
    Advance,
    Challenge,
    Chunk,
    Entries,
    Hello,
    Posts,
    Reason,
    Refusal,
    Report,
    Roster,
    Stage,
    Start,
    encode,
    read_at_member,
)
from saisei.net.peer import Ending
from saisei.net.relay import MOST_ROOMS_EACH, TRIES, Relay
from saisei.sim.input.actions import Controls


class Desk:
    """A relay, and all that it has sent."""

    def __init__(self, **options):
        self.sent, self.now, self.count = [], 0.0, 0
        self.relay = Relay(lambda data, to: self.sent.append((data, to)), **options)

    def say(self, packet, address):
        before = len(self.sent)
        self.relay.hear(encode(packet), address, self.now)
        return next((read_at_member(n) for n, to in self.sent[before:] if to == address), None)

    def enter(self, code="ROOM", host="10.0.0.1", *, creates=True, seat=0, name=""):
        """Return the member, or why not."""
        self.count += 1
        address = host, self.count
        hello = Hello(self.count.to_bytes(8), 1, bytes(16), code, creates, name, 2, seat)
        hello.cookie = self.say(hello, address).cookie
        answer = self.say(hello, address)
        return answer.reason if answer else self.relay.members[address]

    def post(self, member, *items):
        packet = Posts(member.token, member.stamp + 1, 0, member.taken, [*items])
        self.say(packet, member.address)
        return packet

    def match(self):
        first, second = self.enter(), self.enter()
        self.post(second, Advance(Stage.READY))
        self.post(first, Start())
        return first, second, first.room


def mangled(data, random):
    """Change a byte, cut it short, or put another value in the place of one of its own."""
    kind = random.randrange(4)
    if kind == 0:
        place = random.randrange(len(data))
        return data[:place] + random.randbytes(1) + data[place + 1 :]
    if kind == 1:
        return data[: random.randrange(len(data))] + random.randbytes(random.choice([0, 3, 2000]))
    top = values = msgspec.msgpack.decode(data)
    while isinstance(inner := random.choice(values), list) and inner and random.random() < 0.8:
        values = inner
    odd = [-1, 0, 1, 3, 200, 2**47, 2**63, None, True, 1.5, "", "\x1b[2J", b"", b"\xff" * 9, [], {}]
    values[random.randrange(len(values))] = random.choice(odd)
    return msgspec.msgpack.encode(top)


@pytest.mark.parametrize("seed", range(6))
def test_neither_end_raises_whatever_is_done_to_real_packets(brawl, seed):
    """They keep their tokens, so most get past the door. The match itself may well fail."""
    network, random, changed = Network(seed), Random(seed), []
    hear, send = network.relay.hear, network._to_player

    def spoiling(deliver):
        def both(data, *rest):
            if random.random() < (0.02, 0.3)[network.now > 0.5]:
                changed.append(data)
                deliver(mangled(data, random), *rest)
            deliver(data, *rest)

        return both

    if seed % 2:
        network.relay.hear = spoiling(hear)
    else:
        network.relay._send = spoiling(send)
    for number in range(2):
        Player(network, brawl(2)._definition, restless(number), ticks=120)
    network.run(3)
    assert len(changed) > 20


def test_the_readers_refuse_noise_deep_nesting_and_oversized_packets():
    random = Random(0)
    noise = [random.randbytes(random.randrange(60)) for _ in range(5000)]
    large = encode(Posts(bytes(8), 0, 0, 0, [bytes(400)] * 4))
    for data in (*noise, b"\x91" * 1200, b"\xdd\xff\xff\xff\xff", large):
        assert packets.read_at_relay(data) is None and read_at_member(data) is None


def test_any_bytes_are_a_move_that_the_game_can_take(brawl):
    random, session = Random(0), brawl(2).start()
    spelling = Spelling(session._definition.actions)
    whole = Move(Controls(("fire",), ("fire",), (("move", 5, -127),), (3, -4), 2, "é"), ())
    assert spelling.read(spelling.write(whole, STILL), STILL) == whole
    forged = spelling.write(Move(notices=(("left", "0"), ("chosen", "Wave"))), STILL)
    assert spelling.read(forged, STILL).notices == (("chosen", "Wave"),)
    for _ in range(3000):
        data = bytes([random.randrange(64)]) + random.randbytes(random.randrange(14))
        controls = spelling.read(data, whole).controls
        assert set(controls.held + controls.struck) <= session._definition.actions.buttons.keys()
        assert all(abs(n) <= 127 for _, *lean in controls.axes for n in lean)


def test_an_unproven_address_gets_no_more_than_it_sent_and_leaves_nothing_behind():
    desk, token = Desk(), bytes(8)
    for packet in (
        Hello(token, 1, b"", "", True, "", 2, 0),
        Hello(token, 1, bytes(16), "ROOM", True, "", 2, 0),
        Hello(token, 9, b"", None, True, "", 2, None),
        Posts(token, 0, 0, 0, []),
        packets.Receipt(token, 0, b""),
    ):
        desk.sent.clear()
        desk.say(packet, ("10.0.0.9", 1))
        desk.relay.sweep(1)
        assert sum(len(data) for data, _ in desk.sent) <= len(encode(packet))
    assert not desk.relay.rooms and not desk.relay.members


def test_a_cookie_works_only_from_its_own_address_and_only_for_a_while():
    desk, hello = Desk(), Hello(bytes(8), 1, bytes(16), "ROOM", True, "", 2, 0)
    hello.cookie = desk.say(hello, ("10.0.0.1", 1)).cookie
    assert isinstance(desk.say(hello, ("10.0.0.2", 1)), Challenge)
    desk.now = 61
    assert isinstance(desk.say(hello, ("10.0.0.1", 1)), Challenge)


def test_nobody_can_move_for_another_player():
    desk = Desk()
    first, second, room = desk.match()
    watcher = desk.enter(seat=None)
    desk.post(watcher, b"\x01\x01", Advance(Stage.READY), Advance(Stage.SEATED), b"")
    forged = Posts(first.token, 99, 0, first.taken, [b"\x01\x01"])
    assert isinstance(desk.say(forged, second.address), Refusal)
    forged.token = second.token
    assert isinstance(desk.say(forged, first.address), Refusal)
    assert room.ticks == [0, 0]
    desk.post(second, b"\x00", Report(first.listing.number, 1, []))
    assert room.ticks == [0, 1] and room._log[-1].member == second.listing.number


def test_a_replayed_or_far_future_packet_changes_nothing():
    desk = Desk()
    first, _, room = desk.match()
    packet = desk.post(first, b"")
    desk.say(packet, first.address)
    desk.say(Posts(first.token, 9, 0, 1 << 40, [b""]), first.address)
    desk.say(Posts(first.token, 9, 1 << 40, first.taken, [b""]), first.address)
    desk.say(Chunk(first.token, 1 << 40, 1, True, b"x"), first.address)
    assert room.ticks == [1, 0] and not first.chunks._arrived
    for _ in range(5):
        desk.post(first, *[b""] * 100)
    assert room.ticks[0] <= 121


def test_guessing_codes_is_slow_even_for_a_right_guess():
    desk = Desk()
    desk.enter("SECRET", host="10.0.0.2")
    answers = [desk.enter(f"G{each}", creates=False) for each in range(TRIES + 5)]
    assert answers == [Reason.NO_ROOM] * TRIES + [Reason.TOO_MANY_TRIES] * 5
    assert desk.enter("SECRET", creates=False) is Reason.TOO_MANY_TRIES
    desk.now += 2
    assert desk.enter("secret", creates=False).room.code == "SECRET"


def test_rooms_members_and_posts_are_limited():
    desk = Desk(most_rooms=MOST_ROOMS_EACH + 1)
    made = [desk.enter(f"R{each}") for each in range(MOST_ROOMS_EACH + 1)]
    assert made[-1] is Reason.BUSY and made[-2].room
    assert desk.enter("A", "10.0.0.2").room and desk.enter("B", "10.0.0.3") is Reason.BUSY
    watchers = [desk.enter("A", "10.0.0.4", seat=None) for _ in range(7)]
    assert watchers[-1] is Reason.FULL and watchers[-2].room
    assert desk.enter("A", "10.0.0.4").listing.seat == 1
    for _ in range(10):
        desk.post(made[0], *[Report(0, 1, [])] * 100)
    assert made[0].taken == 300


def test_a_hosts_relay_has_one_room():
    desk = Desk(only="K7")
    assert [desk.enter(""), desk.enter("K8")] == [Reason.NEEDS_CODE, Reason.NO_ROOM]
    assert desk.enter("k7").room


def test_a_slow_reader_is_dropped_and_the_log_is_let_go():
    desk = Desk()
    talker, deaf = desk.enter(), desk.enter()
    room = talker.room
    for desk.now in range(20):
        desk.post(talker, *[Report(0, 1, [])] * 125)
        desk.post(talker, *[Report(0, 1, [])] * 125)
        desk.post(deaf)
        talker.read = room.end
        desk.relay.sweep(desk.now)
    assert room.members == [talker] and not room._log


def test_a_name_stays_text():
    desk = Desk()
    member = desk.enter(name="\x1b[2J[b]{x}\n\u202e")
    assert member.listing.name == "[2J[b]{x}"


def test_a_flood_of_moves_from_a_relay_ends_the_visit_in_bounded_memory(brawl, monkeypatch):
    monkeypatch.setattr("saisei.net.ledger.MOST_UNPLAYED", 500)
    network = Network()
    player, _ = (Player(network, brawl(2)._definition) for _ in range(2))
    network.run(5, lambda: player.peer.match)
    connection, rival = player.peer.connection, bytes([1 - player.match.seat])
    for start in range(connection._read, connection._read + 1000, 100):
        player.inbox.append(encode(Entries(connection._token, 0, 0, start, [rival] * 100)))
    network.run(0.05)
    assert player.peer.ending is Ending.FAILED and "too far behind" in player.peer.cause


def test_a_snapshot_from_a_peer_is_distrusted_as_a_save_is(brawl):
    network, random, definition = Network(), Random(0), brawl(2)._definition
    player, _ = (Player(network, definition, restless(n), ticks=30) for n in range(2))
    network.finish()
    whole = handover.parcel_of(player.match, from_the_start=False)
    label, body, _ = parcels.opened(whole)
    assert handover.from_parcel(definition, parcels.opened(whole), [30, 30])[0].world.tick == 30
    spoilt = [whole[:-1], b"", parcels.packed(parcels.Opening(0), b"\x91\x92\xa1k\xc4\x01\xc1")]
    spoilt.append(parcels.packed(label, body.replace(b"Brawl", b"Popen")))
    spoilt.append(parcels.packed(msgspec.structs.replace(label, tick=7), body))
    spoilt += [parcels.packed(label, body[: random.randrange(len(body))]) for _ in range(20)]
    for data in spoilt:
        with pytest.raises(LoadError):
            handover.from_parcel(definition, parcels.opened(data), [30, 30])


def test_a_roster_is_never_empty():
    assert read_at_member(encode(Entries(bytes(8), 0, 0, 0, [Roster("", [], None)]))) is None


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        (" Relay.Example:9000/bcd234 ", ("relay.example", 9000, "BCD234")),
        ("wss://relay.example/BCD 234/", ("relay.example", 443, "BCD234")),
        ("１２７.０.０.１：９０００", ("127.0.0.1", 9000, "")),
        ("[::1]:9000/a", ("::1", 9000, "A")),
        ("localhost", ("localhost", 7777, "")),
        ("bcd234", ("games.example", 8, "BCD234")),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, place):
    assert parse_place(typed, "games.example:8") == Place(*place)


@pytest.mark.parametrize("typed", ["", ":", "7777", "a:99999", "a:b", "a:1/b/c", "a:1/" + "x" * 40])
def test_a_bad_address_says_what_to_write(typed):
    with pytest.raises(BadInputError, match=r"HOST:PORT|room's code"):
        parse_place(typed)


def test_a_port_alone_is_hosted_on_loopback():
    assert place_to_host("9000/ab") == ("127.0.0.1", 9000, "AB")
