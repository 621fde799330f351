"""Short ways to write BulletML in a test."""

from saisei import Game, Scene
from saisei.kits.danmaku.bulletml import BulletML, BulletMLSwarm
from saisei.kits.danmaku.bulletml.tracing import trace


def document(top, rest="", kind="vertical"):
    """The top action's commands are on line 2, and the rest is on line 3."""
    return f'<bulletml type="{kind}">\n<action label="top">{top}</action>\n{rest}</bulletml>'


def fire(direction="0", speed="1", actions=""):
    heading = f'<direction type="absolute">{direction}</direction><speed>{speed}</speed>'
    return f"<fire>{heading}<bullet>{actions}</bullet></fire>"


def repeat(times, body):
    return f"<repeat><times>{times}</times><action>{body}</action></repeat>"


def fires(top, rest="", ticks=20):
    return trace(BulletML(document(top, rest), name="p.xml"), ticks).fires


def started(text, position=(0, 0), seed=0, **options):
    swarm = BulletMLSwarm(**options)
    swarm.start(Game(Scene, name="test").start(seed).world, BulletML(text, name="p.xml"), position)
    return swarm
