"""The compiled forms of primitives.py: many pixels or bullets a step, in LLVM vector code."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from saisei.kernels import primitives

_WORD = ir.IntType(16)
_ROWS = ir.VectorType(_WORD, 16)  # one 16-bit row of a mask in each lane
_PAIRS = ir.VectorType(_WORD, 32)  # 16 pixels, two channels in each lane
_PIXELS = ir.VectorType(ir.IntType(32), 16)
_EIGHT = ir.VectorType(ir.IntType(32), 8)
_HALF_PAIRS = ir.VectorType(_WORD, 16)  # 8 pixels
_REALS = ir.VectorType(ir.DoubleType(), 4)
_LIVES = ir.VectorType(ir.IntType(32), 4)
_INDEX = types.int64


class _Emitter:
    """Shorthand over llvmlite's builder, for one call of an intrinsic."""

    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        self.builder = builder

        def unpacked(kind: Any, value: Any) -> Any:
            if isinstance(kind, types.BaseTuple):
                return [*map(unpacked, kind, cgutils.unpack_tuple(builder, value))]
            if isinstance(kind, types.Array):
                return context.make_array(kind)(context, builder, value).data
            return value

        self.arguments = [*map(unpacked, signature.args, arguments)]

    def pointer(self, data: Any, index: Any, kind: Any, further: int = 0) -> Any:
        index = self.builder.add(index, index.type(further))
        return self.builder.bitcast(self.builder.gep(data, [index]), kind.as_pointer())

    def load(self, data: Any, index: Any, kind: Any, further: int = 0) -> Any:
        return self.builder.load(self.pointer(data, index, kind, further), align=1, typ=kind)

    def store(self, value: Any, data: Any, index: Any, further: int = 0) -> None:
        self.builder.store(value, self.pointer(data, index, value.type, further), align=1)

    def spread(self, value: Any, kind: Any) -> Any:
        """Put a number in every lane."""
        if isinstance(value, int | float):
            return kind([value] * kind.count)
        if value.type != kind.element:
            value = self.builder.trunc(value, kind.element)
        first = self.builder.insert_element(kind(None), value, ir.IntType(32)(0))
        return self.builder.shuffle_vector(
            first, first, ir.VectorType(ir.IntType(32), kind.count)(None)
        )

    def scaled(self, pairs: Any, even: Any, odd: Any) -> Any:
        """Multiply each byte by a factor from 0 to 256, and divide by 256."""
        builder, eight = self.builder, self.spread(8, _PAIRS)
        low = builder.lshr(builder.mul(builder.and_(pairs, self.spread(255, _PAIRS)), even), eight)
        high = builder.and_(
            builder.mul(builder.lshr(pairs, eight), odd), self.spread(0xFF00, _PAIRS)
        )
        return builder.or_(low, high)

    def added(self, one: Any, other: Any) -> Any:
        """Add bytes, stopping at 255."""
        count = one.type.count * 2
        both = [
            self.builder.bitcast(each, ir.VectorType(ir.IntType(8), count)) for each in (one, other)
        ]
        return self.builder.bitcast(self.call(f"llvm.uadd.sat.v{count}i8", *both), one.type)

    def call(self, name: str, *values: Any, result: Any = None) -> Any:
        """Call one of LLVM's own functions, whose result is by default of its arguments' type."""
        kind = ir.FunctionType(result or values[0].type, [each.type for each in values])
        function = cgutils.get_or_insert_function(self.builder.module, kind, name)
        return self.builder.call(function, values)

    def tinted(self, pixels: Any, at: Any, color: Any, *, faded: bool) -> tuple[Any, Any]:
        """Return what a row of a tile adds in a colour, and how much it keeps of what is behind."""
        builder = self.builder
        shade, plain, alpha = (self.load(pixels, at, _PAIRS, 64 * n) for n in range(3))
        one, eight = self.spread(1, _PAIRS), self.spread(8, _PAIRS)
        tint = builder.bitcast(self.spread(color, _PIXELS), _PAIRS)
        even = builder.add(builder.and_(tint, self.spread(255, _PAIRS)), one)
        odd = builder.add(builder.lshr(tint, eight), one)
        source = self.added(self.scaled(shade, even, odd), plain)
        if faded:
            opacity = builder.add(self.spread(builder.lshr(color, color.type(24)), _PAIRS), one)
            source = self.scaled(source, opacity, opacity)
            alpha = builder.lshr(builder.mul(alpha, opacity), eight)
        return source, builder.sub(self.spread(256, _PAIRS), alpha)

    def mix(self, frame: Any, to: Any, source: Any, kept: Any) -> None:
        self.store(
            self.added(source, self.scaled(self.load(frame, to, _PAIRS), kept, kept)), frame, to
        )

    def shifts(self, shift: Any) -> tuple[Any, Any]:
        """Return s and 15 - s. A shift by 16 is undefined, so it is made in two steps."""
        return self.spread(shift, _ROWS), self.spread(
            self.builder.sub(shift.type(15), shift), _ROWS
        )


@intrinsic
def _cover_tile(
    typing: Any, cover: Any, left: Any, right: Any, shift: Any, masks: Any, at: Any, opacity: Any
) -> Any:
    def generate(*call: Any) -> Any:
        emit = _Emitter(*call)
        builder, (cover, left, right, shift, masks, at, opacity) = emit.builder, emit.arguments
        (near, far), one = emit.shifts(shift), emit.spread(1, _ROWS)
        first, second = emit.load(cover, left, _ROWS), emit.load(cover, right, _ROWS)
        covered = builder.or_(builder.lshr(first, near), builder.shl(builder.shl(second, far), one))
        showing = builder.and_(emit.load(masks, at, _ROWS), builder.not_(covered))
        opaque, bits = emit.load(masks, at, _ROWS, further=16), ir.IntType(256)
        has_core = builder.icmp_unsigned("!=", builder.bitcast(opaque, bits), bits(0))
        is_solid = builder.icmp_unsigned("==", opacity, opacity.type(255))
        with builder.if_then(builder.and_(has_core, is_solid)):
            emit.store(builder.or_(first, builder.shl(opaque, near)), cover, left)
            spilt = builder.lshr(builder.lshr(opaque, far), one)
            emit.store(builder.or_(second, spilt), cover, right)
        rows = builder.bitcast(builder.icmp_unsigned("!=", showing, _ROWS(None)), _WORD)
        return builder.zext(rows, ir.IntType(64))

    return _INDEX(cover, _INDEX, _INDEX, _INDEX, masks, _INDEX, _INDEX), generate


@intrinsic
def _list_rows(
    typing: Any, steps: Any, half_step: Any, bits: Any, first: Any, rows: Any, count: Any
) -> Any:
    def generate(*call: Any) -> Any:
        emit = _Emitter(*call)
        builder, (steps, half_step, bits, first, rows, count) = emit.builder, emit.arguments
        first = emit.spread(first, _EIGHT)
        for half, start in ((0, first), (8, builder.add(first, emit.spread(half_step, _EIGHT)))):
            byte = builder.and_(builder.lshr(bits, bits.type(half)), bits.type(255))
            found = emit.load(steps, builder.shl(byte, byte.type(3)), _EIGHT)
            emit.store(builder.add(start, found), rows, count)
            count = builder.add(count, builder.ctpop(byte))
        return count

    return _INDEX(steps, _INDEX, _INDEX, _INDEX, rows, _INDEX), generate


@intrinsic
def _prefetch(typing: Any, array: Any, index: Any) -> Any:
    def generate(*call: Any) -> None:
        emit = _Emitter(*call)
        array, index = emit.arguments
        # For reading, into the second cache, as data.
        values = [emit.pointer(array, index, ir.IntType(8)), *map(ir.IntType(32), (0, 2, 1))]
        emit.call("llvm.prefetch.p0", *values, result=ir.VoidType())

    return types.void(array, _INDEX), generate


def _blender(*, faded: bool) -> Any:
    @intrinsic
    def blend(typing: Any, frame: Any, to: Any, pixels: Any, at: Any, color: Any) -> Any:
        def generate(*call: Any) -> None:
            emit = _Emitter(*call)
            frame, to, pixels, at, color = emit.arguments
            emit.mix(frame, to, *emit.tinted(pixels, at, color, faded=faded))

        return types.void(frame, _INDEX, pixels, _INDEX, _INDEX), generate

    return blend


@intrinsic
def _tint_row(typing: Any, tinted: Any, to: Any, pixels: Any, at: Any, color: Any) -> Any:
    def generate(*call: Any) -> None:
        emit = _Emitter(*call)
        tinted, to, pixels, at, color = emit.arguments
        source, kept = emit.tinted(pixels, at, color, faded=True)
        emit.store(source, tinted, to)
        emit.store(kept, tinted, to, further=64)

    return types.void(tinted, _INDEX, pixels, _INDEX, _INDEX), generate


@intrinsic
def _blend_tinted(typing: Any, frame: Any, to: Any, tinted: Any, at: Any) -> Any:
    def generate(*call: Any) -> None:
        emit = _Emitter(*call)
        frame, to, tinted, at = emit.arguments
        emit.mix(frame, to, emit.load(tinted, at, _PAIRS), emit.load(tinted, at, _PAIRS, 64))

    return types.void(frame, _INDEX, tinted, _INDEX), generate


@intrinsic
def _add_tinted(typing: Any, frame: Any, to: Any, tinted: Any, at: Any) -> Any:
    def generate(*call: Any) -> None:
        emit = _Emitter(*call)
        frame, to, tinted, at = emit.arguments
        added = emit.added(emit.load(tinted, at, _PAIRS), emit.load(frame, to, _PAIRS))
        emit.store(added, frame, to)

    return types.void(frame, _INDEX, tinted, _INDEX), generate


@intrinsic
def _copy_sixteen(typing: Any, target: Any, to: Any, source: Any, at: Any) -> Any:
    def generate(*call: Any) -> None:
        emit = _Emitter(*call)
        target, to, source, at = emit.arguments
        emit.store(emit.load(source, at, _PIXELS), target, to)

    return types.void(target, _INDEX, source, _INDEX), generate


@intrinsic
def _blend_eight(typing: Any, frame: Any, to: Any, pixels: Any, at: Any, mask: Any) -> Any:
    def generate(*call: Any) -> None:
        emit = _Emitter(*call)
        builder, (frame, to, pixels, at, mask) = emit.builder, emit.arguments
        one, eight, low, high = (emit.spread(n, _HALF_PAIRS) for n in (1, 8, 0xFF, 0xFF00))
        source, behind = emit.load(pixels, at, _HALF_PAIRS), emit.load(frame, to, _HALF_PAIRS)
        odd_lanes = ir.VectorType(ir.IntType(32), 16)([lane | 1 for lane in range(16)])
        alpha = builder.lshr(builder.shuffle_vector(source, source, odd_lanes), eight)
        alpha = builder.and_(alpha, emit.spread(mask, _HALF_PAIRS))
        even = builder.mul(builder.add(builder.and_(behind, low), one), alpha)
        odd = builder.mul(builder.add(builder.lshr(behind, eight), one), alpha)
        lost = builder.or_(builder.lshr(even, eight), builder.and_(odd, high))
        emit.store(emit.added(source, builder.sub(behind, lost)), frame, to)

    return types.void(frame, _INDEX, pixels, _INDEX, _INDEX), generate


@intrinsic
def _advance_four(
    typing: Any, columns: Any, source: Any, target: Any, turning: Any, pull: Any, box: Any
) -> Any:
    def generate(*call: Any) -> Any:
        emit = _Emitter(*call)
        builder, (columns, source, target, turning, pull, box) = emit.builder, emit.arguments
        add, subtract, multiply, both = builder.fadd, builder.fsub, builder.fmul, builder.and_
        x, y, vx, vy, turn, gravity = (emit.load(each, source, _REALS) for each in columns[:6])
        life, zero = emit.load(columns[6], source, _LIVES), emit.spread(0.0, _REALS)
        known, cosine, sine = (emit.spread(each, _REALS) for each in turning[1:])
        target_x, target_y = (emit.spread(each, _REALS) for each in pull[1:])
        left, top, right, bottom = (emit.spread(each, _REALS) for each in box)

        angle = builder.select(turning[0], turn, zero)
        turns = builder.fcmp_unordered("!=", angle, zero)
        usual = builder.or_(builder.not_(turns), builder.fcmp_ordered("==", angle, known))
        vx, vy = (
            builder.select(turns, subtract(multiply(vx, cosine), multiply(vy, sine)), vx),
            builder.select(turns, add(multiply(vx, sine), multiply(vy, cosine)), vy),
        )
        velocity = [cgutils.alloca_once(builder, _REALS) for _ in range(2)]
        builder.store(vx, velocity[0])
        builder.store(vy, velocity[1])
        with builder.if_then(pull[0]):
            across, down = subtract(target_x, x), subtract(target_y, y)
            square = add(multiply(across, across), multiply(down, down))
            distance = emit.call("llvm.sqrt.v4f64", square)
            share, pulled = (
                builder.fdiv(gravity, distance),
                builder.fcmp_unordered("!=", gravity, zero),
            )
            pulls = both(pulled, builder.fcmp_ordered(">", distance, zero))
            builder.store(builder.select(pulls, add(vx, multiply(across, share)), vx), velocity[0])
            builder.store(builder.select(pulls, add(vy, multiply(down, share)), vy), velocity[1])
        vx, vy = (builder.load(each, typ=_REALS) for each in velocity)
        x, y = add(x, vx), add(y, vy)

        for lesser, greater in ((left, x), (x, right), (top, y), (y, bottom)):
            usual = both(usual, builder.fcmp_ordered("<=", lesser, greater))
        life = builder.add(life, builder.sext(builder.icmp_signed(">", life, _LIVES(None)), _LIVES))
        usual = both(usual, builder.icmp_signed("!=", life, _LIVES(None)))
        done = builder.icmp_signed("==", builder.bitcast(usual, ir.IntType(4)), ir.IntType(4)(-1))
        with builder.if_then(done, likely=True):
            for column, value in zip(columns, (x, y, vx, vy, turn, gravity, life), strict=True):
                emit.store(value, column, target)
        return done

    return types.boolean(columns, _INDEX, _INDEX, turning, pull, box), generate


@intrinsic
def _move_rows(typing: Any, array: Any, target: Any, source: Any, count: Any) -> Any:
    def generate(*call: Any) -> None:
        emit = _Emitter(*call)
        builder, (data, target, source, count) = emit.builder, emit.arguments
        ends = (builder.gep(data, [row]) for row in (target, source))
        cgutils.raw_memmove(builder, *ends, count, array.dtype.bitwidth // 8)

    return types.void(array, _INDEX, _INDEX, _INDEX), generate


REPLACEMENTS: dict[Any, Any] = {
    primitives.move_rows: _move_rows,
    primitives.advance_four: _advance_four,
    primitives.tint_row: _tint_row,
    primitives.blend_tinted: _blend_tinted,
    primitives.add_tinted: _add_tinted,
    primitives.copy_sixteen: _copy_sixteen,
    primitives.blend_eight: _blend_eight,
    primitives.cover_tile: _cover_tile,
    primitives.prefetch: _prefetch,
    primitives.list_rows: _list_rows,
    primitives.blend_solid: _blender(faded=False),
    primitives.blend_faded: _blender(faded=True),
}
