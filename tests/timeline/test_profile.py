import os

from saisei.timeline.profile import Profile


def test_two_copies_lose_no_key_and_see_each_others():
    one, other = Profile("twice"), Profile("twice")
    for profile, key in ((one, "a"), (other, "b"), (one, "c")):
        profile.put(key, b"\x01")
        profile.flush()
    other.put("a", b"")
    other.flush()
    assert one.refresh()
    assert [sorted(each.store) for each in (one, other, Profile("twice"))] == [["b", "c"]] * 3


def test_what_a_killed_write_left_is_cleared():
    left = Profile("killed").slot_path("a").with_name(".a.save.123.part")
    left.parent.mkdir(parents=True, exist_ok=True)
    left.write_bytes(b"half")
    os.utime(left, (0, 0))
    Profile("killed")
    assert not left.exists()
