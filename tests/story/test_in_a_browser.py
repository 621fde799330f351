import numpy as np
import pytest
from support import ROOT, eventually

from saisei.render.text import unicode_rules

pytestmark = pytest.mark.browsers
SAMPLES = ["لديك 25 (Saisei 2) و ١٢٣", "שלום (עולם) abc, 1,500!", "a well-known 「猫」だ。 👩‍🚀 x"]


def test_the_novel_is_read_to_its_first_portrait(browser, site):
    browser.play(site.build("novel"))
    browser.python("world.store['story.text speed'] = 1")
    is_shown = "bool(getattr(world.scene, 'telling', None) and world.scene.telling.stage.portraits)"
    eventually(lambda: browser.press("Enter") or browser.python(is_shown))
    browser.wait_frames()
    assert browser.python("world.scene.telling.stage.portraits[0].who") == "hatano"
    assert not browser.problems()


def test_the_browsers_rules_for_text_agree_with_the_libraries(browser, site):
    browser.play(site.build(str(ROOT / "examples" / "86_any_language.py")))
    browser.wait_ticks(60)
    for text in SAMPLES:
        starts, chances, places = browser.python(
            f"from saisei.render.text.faces import rules\ntext = {text!r}\n"
            "rules.grapheme_starts(text), rules.break_chances(text), rules.places_across(text, 1)"
        )
        assert starts == unicode_rules.grapheme_starts(text)
        assert chances == unicode_rules.break_chances(text)
        own = unicode_rules.places_across(text, True)
        assert [*np.argsort(np.take(places, starts))] == [*np.argsort(np.take(own, starts))]
    assert not browser.problems()
