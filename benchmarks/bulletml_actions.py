"""Steps 100,000 BulletML bullets with live actions, beside a plain Python interpreter."""

import gc

import numpy as np
from measuring import interleaved, report
from peers.plain_bulletml import Field

from saisei import Game, Rect, Scene
from saisei.kits.danmaku.bulletml import BulletML, BulletMLSwarm

# Every bullet turns and changes speed on every tick, and aims again every 16 to 24 ticks. A
# thousand are fired and a thousand vanish in each tick, so 100,000 are alive from tick 100 on.
PATTERN = """<bulletml>
<action label="top"><repeat><times>99999</times><action>
  <repeat><times>1000</times><action><fire><direction type="sequence">137.5</direction>
    <bulletRef label="weaver"><param>16 + $rand * 8</param></bulletRef>
  </fire></action></repeat>
  <wait>1</wait>
</action></repeat></action>
<bullet label="weaver"><speed>1 + $rank</speed><action>
  <repeat><times>4</times><action><actionRef label="weave"><param>$1</param></actionRef>
  </action></repeat>
  <actionRef label="weave"><param>100 - 4 * ($1 - $1 % 1)</param></actionRef>
  <vanish/>
</action></bullet>
<action label="weave">
  <changeDirection><direction type="aim">$rand * 120 - 60</direction><term>$1</term>
  </changeDirection>
  <changeSpeed><speed>0.5 + $rand * 2</speed><term>$1</term></changeSpeed>
  <wait>$1</wait>
</action>
</bulletml>"""
CENTER, TARGET, BOUNDS = (640, 360), (640, 650), Rect(0, 0, 1280, 720)


def main() -> None:
    swarm, field = BulletMLSwarm(), Field(PATTERN, CENTER)
    swarm.start(Game(Scene, name="benchmark").start().world, BulletML(PATTERN), CENTER)
    contenders = {
        "saisei": lambda: swarm.step(BOUNDS, target=TARGET, margin=0),
        "python": lambda: field.step(TARGET, (0, 0, 1280, 720)),
    }
    gc.disable()  # the collector would only slow the peer down
    for _ in range(101):
        for step in contenders.values():
            step()
    # Many ticks a call, so that each call holds an occasional sweep of unused machines.
    ticks = {"saisei": 60, "python": 3}
    batches = {
        name: lambda name=name: [contenders[name]() for _ in range(ticks[name])] for name in ticks
    }
    times = {name: ms / ticks[name] for name, ms in interleaved(batches, calls=1).items()}
    acting = np.count_nonzero(swarm["machine"][swarm.alive] > 0)
    report("BulletML bullets with live actions", acting, f"the peer has {len(field.bullets):,}")
    report(
        "BulletML step, times as fast as plain Python",
        times["python"] / times["saisei"],
        f"{times['saisei']:.2f} ms against {times['python']:.0f} ms",
        at_least=50,
    )


if __name__ == "__main__":
    main()
