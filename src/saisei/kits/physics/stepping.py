"""One step of a space: the order of its kernels, and the bookkeeping between them."""

import numpy as np
from numpy.typing import NDArray

from saisei import SaiseiError, Vec
from saisei.kits.physics import layout as at
from saisei.kits.physics.kernels.contacts import collide, report
from saisei.kits.physics.kernels.moving import hold_back, move
from saisei.kits.physics.kernels.schedule import schedule
from saisei.kits.physics.kernels.sleeping import TICKS_TO_SLEEP, fall_asleep, wake
from saisei.kits.physics.kernels.solver import solve
from saisei.kits.physics.kernels.tree import find_pairs, fit_tree
from saisei.kits.physics.scratch import Tree
from saisei.kits.physics.tables import Table, Tables

Numbers = NDArray[np.int64]
_SPARE_PAIRS, _PAIRS_A_SHAPE = 100_000, 40
_SPARE_POINT_VISITS, _SPARE_JOINT_VISITS = 2000, 500
_NO_KEYS = np.zeros(0, np.int64)


def step(tables: Tables, gravity: Vec, substeps: int, may_sleep: bool) -> None:
    scratch, bodies = tables.scratch, tables.bodies.used
    shapes, joints = tables.shapes.used, tables.joints.used
    joined, woken = _joined_keys(joints), 1
    while woken:  # a sleeper that is hit takes part in this very step, with all its island
        awake = spread_waking(tables)
        if not len(awake):
            tables.events = np.zeros((0, at.EVENT_WIDTH))
            return
        tree = _fitted_tree(tables, gravity, len(awake))
        pairs = _pairs(tables, tree, joined)
        contacts = scratch.table("contacts", len(pairs), at.CONTACT_WIDTH)
        points = scratch.table("points", 2 * len(pairs), at.POINT_WIDTH)
        contact_count, point_count, woken = collide(
            bodies,
            shapes,
            tree.placed,
            pairs,
            tables.contacts,
            *gravity,
            substeps,
            contacts,
            points,
        )
    contacts, points = contacts[:contact_count], points[:point_count]

    motions = scratch.table("motions", len(bodies), at.MOTION_WIDTH)
    orders = _orders(tables, awake, points)
    solve(bodies, awake, joints, contacts, points, *orders, *gravity, substeps, motions)
    searching = tree.boxes, tree.order, tree.queue, scratch.table("centre", 1, at.CORNER_WIDTH)
    hold_back(bodies, awake, shapes, tree.placed, joined, *searching, motions)
    events = scratch.table("events", len(tables.contacts) + len(contacts), at.EVENT_WIDTH)
    event_count = report(bodies, shapes, tree.placed, motions, tables.contacts, contacts, events)
    tables.contacts, tables.events = contacts.copy(), events[:event_count].copy()
    if move(bodies, awake, motions) >= TICKS_TO_SLEEP:
        if may_sleep:
            fall_asleep(bodies, contacts, joints, scratch.numbers("marks", len(bodies)))
        _put_away_resting_contacts(tables)


def _orders(tables: Tables, awake: Numbers, points: Table) -> tuple[Numbers, Numbers]:
    """Return the points and the joints that each pass of the solver visits."""
    scratch, joints = tables.scratch, tables.joints.used
    of_points = scratch.numbers("point order", 2 * len(points) + _SPARE_POINT_VISITS)
    of_joints = scratch.numbers("joint order", 2 * len(joints) + _SPARE_JOINT_VISITS)
    counts = schedule(tables.bodies.used, awake, points, joints, of_points, of_joints)
    return of_points[: counts[0]], of_joints[: counts[1]]


def ends_of(links: Table) -> NDArray[np.intp]:
    """Return the rows of the two bodies of each contact or joint."""
    return links[:, at.BODY_A : at.BODY_B + 1].astype(np.intp)


def spread_waking(tables: Tables) -> Numbers:
    """Wake all that sleeps with, rests on or is joined to a body that has woken. List the awake."""
    bodies, scratch = tables.bodies.used, tables.scratch
    awake = scratch.numbers("awake", len(bodies))
    while True:
        count, roused = wake(bodies, scratch.numbers("marks", len(bodies)), awake)
        if not roused:
            return awake[:count]
        stirred = _has_an_end_awake(bodies, tables.resting)
        contacts, joints = tables.resting[stirred], tables.joints.used
        if len(contacts):
            tables.resting = tables.resting[~stirred].copy()
            tables.contacts = _merged(tables.contacts, contacts)
        for links in (contacts[contacts[:, at.SOLID] != 0], joints):
            rows = ends_of(links[_has_an_end_awake(bodies, links)]).ravel()
            rows = rows[bodies[rows, at.KIND] != at.STATIC]
            bodies[rows, at.AWAKE] = 1.0


def _has_an_end_awake(bodies: Table, links: Table) -> NDArray[np.bool_]:
    awake, ends = bodies[:, at.AWAKE] != 0, ends_of(links)
    return awake[ends[:, 0]] | awake[ends[:, 1]]  # type: ignore[no-any-return]


def _merged(contacts: Table, others: Table) -> Table:
    both = np.concatenate([contacts, others])
    return both.take(np.argsort(both[:, at.KEY], kind="stable"), axis=0)


def _put_away_resting_contacts(tables: Tables) -> None:
    active = _has_an_end_awake(tables.bodies.used, tables.contacts)
    if not active.all():
        tables.resting = _merged(tables.resting, tables.contacts[~active])
        tables.contacts = tables.contacts[active].copy()


def _joined_keys(joints: Table) -> Numbers:
    """Return the pairs of bodies that a joint keeps from colliding."""
    if not len(joints):
        return _NO_KEYS
    one, other = joints[:, at.BODY_A], joints[:, at.BODY_B]
    keys = np.minimum(one, other) * at.KEY_BASE + np.maximum(one, other)
    return np.sort(keys[joints[:, at.COLLIDES] == 0].astype(np.int64))


def _fitted_tree(tables: Tables, gravity: Vec, awake_count: int) -> Tree:
    bodies, shapes, corners = tables.bodies.used, tables.shapes.used, tables.corners.used
    tree = tables.scratch.tree
    if tree is None or tree.moves_left < 0:
        tree = tables.scratch.tree = Tree(bodies, shapes, len(corners))
    tree.moves_left -= awake_count
    fit_tree(bodies, shapes, corners, *gravity, tree.leaves, tree.stale, tree.placed, tree.boxes)
    return tree


def _pairs(tables: Tables, tree: Tree, joined: Numbers) -> Numbers:
    scratch, bodies, shapes = tables.scratch, tables.bodies.used, tables.shapes.used
    while True:
        pairs = scratch.numbers("pairs", 2 * scratch.pair_count + 4 * len(shapes))
        count = find_pairs(
            bodies, shapes, joined, tree.boxes, tree.leaves, tree.order, tree.queue, pairs
        )
        if count > _SPARE_PAIRS + _PAIRS_A_SHAPE * len(shapes):
            raise SaiseiError(
                f"{count:,} pairs of bodies overlap, which is too many to solve. Spread out the "
                "static bodies and sensors, or put them in layers that ignore each other."
            )
        scratch.pair_count = count
        if count <= len(pairs):
            pairs[:count].sort()
            return pairs[:count]


def drop_removed(tables: Tables) -> Table:
    """Close up the tables. Return the touches that this ends, by their bodies' old rows."""
    spread_waking(tables)  # which takes the contacts of the removed out of `resting`
    bodies, shapes, joints = tables.bodies.used, tables.shapes.used, tables.joints.used
    kept = bodies[:, at.KIND] != at.REMOVED
    tables.joints.keep(joints[:, at.JOINT_KIND] != at.BROKEN)
    tables.removals = 0
    lasting = kept[ends_of(tables.contacts)].all(axis=1)
    ended: Table = tables.contacts[~lasting & (tables.contacts[:, at.TOUCHING] != 0)]
    ended[:, at.IMPULSE] = 0.0
    if kept.all():
        return ended

    tables.contacts, tables.events = tables.contacts[lasting].copy(), np.zeros((0, at.EVENT_WIDTH))
    kept_shapes = kept[shapes[:, at.OWNER].astype(np.intp)]
    tables.corners.keep(np.repeat(kept_shapes, shapes[:, at.COUNT].astype(np.intp)))
    body_rows, shape_rows = tables.bodies.keep(kept), tables.shapes.keep(kept_shapes)
    bodies, shapes = tables.bodies.used, tables.shapes.used
    islands = np.concatenate([[0.0], body_rows + 1])
    bodies[:, at.ISLAND] = islands[bodies[:, at.ISLAND].astype(np.intp)]
    shapes[:, at.OWNER] = body_rows[shapes[:, at.OWNER].astype(np.intp)]
    shapes[:, at.FIRST] = np.cumsum(shapes[:, at.COUNT]) - shapes[:, at.COUNT]
    for links in (tables.joints.used, tables.contacts, tables.resting):
        links[:, at.BODY_A : at.BODY_B + 1] = body_rows[ends_of(links)]
    for contacts in (tables.contacts, tables.resting):
        low, high = np.divmod(contacts[:, at.KEY].astype(np.int64), at.KEY_BASE)
        low, high = shape_rows[low.astype(np.intp)], shape_rows[high.astype(np.intp)]
        contacts[:, at.KEY] = low * at.KEY_BASE + high
    tables.scratch.tree = None
    return ended
