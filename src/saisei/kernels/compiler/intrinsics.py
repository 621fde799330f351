"""The compiled forms of primitives.py: sixteen pixels at a step, as portable LLVM vector code."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from saisei.kernels import primitives

_WORD = ir.IntType(16)
_ROWS = ir.VectorType(_WORD, 16)  # one 16-bit row of a mask in each lane
_PAIRS = ir.VectorType(_WORD, 32)  # 16 pixels, two channels in each lane
_BYTES = ir.VectorType(ir.IntType(8), 64)
_PIXELS = ir.VectorType(ir.IntType(32), 16)
_EIGHT = ir.VectorType(ir.IntType(32), 8)
_INDEX = types.int64


class _Emitter:
    """Shorthand over llvmlite's builder, for one call of an intrinsic."""

    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        self.builder = builder
        self.arguments = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else value
            for kind, value in zip(signature.args, arguments, strict=True)
        ]

    def pointer(self, data: Any, index: Any, kind: Any, further: int = 0) -> Any:
        index = self.builder.add(index, index.type(further))
        return self.builder.bitcast(self.builder.gep(data, [index]), kind.as_pointer())

    def load(self, data: Any, index: Any, kind: Any, further: int = 0) -> Any:
        return self.builder.load(self.pointer(data, index, kind, further), align=1, typ=kind)

    def store(self, value: Any, data: Any, index: Any) -> None:
        self.builder.store(value, self.pointer(data, index, value.type), align=1)

    def spread(self, value: Any, kind: Any) -> Any:
        """Put a number in every lane."""
        if isinstance(value, int):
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
        kind = ir.FunctionType(_BYTES, [_BYTES, _BYTES])
        add = cgutils.get_or_insert_function(self.builder.module, kind, "llvm.uadd.sat.v64i8")
        total = self.builder.call(add, [self.builder.bitcast(v, _BYTES) for v in (one, other)])
        return self.builder.bitcast(total, _PAIRS)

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
        solid = builder.sext(builder.icmp_unsigned("==", opacity, opacity.type(255)), _WORD)
        opaque = builder.and_(emit.load(masks, at, _ROWS, further=16), emit.spread(solid, _ROWS))
        first = builder.or_(first, builder.shl(opaque, near))
        second = builder.or_(second, builder.lshr(builder.lshr(opaque, far), one))
        emit.store(first, cover, left)
        emit.store(second, cover, right)
        rows = builder.bitcast(builder.icmp_unsigned("!=", showing, _ROWS(None)), _WORD)
        return builder.zext(rows, ir.IntType(64))

    return _INDEX(cover, _INDEX, _INDEX, _INDEX, masks, _INDEX, _INDEX), generate


@intrinsic
def _list_rows(
    typing: Any,
    bits: Any,
    rows: Any,
    count: Any,
    targets: Any,
    target: Any,
    pitch: Any,
    sources: Any,
    source: Any,
    tints: Any,
    tint: Any,
) -> Any:
    def generate(*call: Any) -> Any:
        emit = _Emitter(*call)
        builder, (bits, rows, count, targets, target, pitch, sources, source, tints, tint) = (
            emit.builder,
            emit.arguments,
        )
        target, pitch, source, tint = (
            emit.spread(n, _EIGHT) for n in (target, pitch, source, tint)
        )
        for half in (0, 8):
            byte = builder.and_(builder.lshr(rows, rows.type(half)), rows.type(255))
            places = emit.load(
                bits, builder.shl(byte, byte.type(3)), ir.VectorType(ir.IntType(8), 8)
            )
            places = builder.add(builder.zext(places, _EIGHT), emit.spread(half, _EIGHT))
            emit.store(builder.add(target, builder.mul(places, pitch)), targets, count)
            emit.store(builder.add(source, places), sources, count)
            emit.store(tint, tints, count)
            count = builder.add(count, builder.ctpop(byte))
        return count

    index = _INDEX
    return index(bits, index, index, targets, index, index, sources, index, tints, index), generate


def _blender(*, faded: bool) -> Any:
    @intrinsic
    def blend(typing: Any, frame: Any, to: Any, pixels: Any, at: Any, color: Any) -> Any:
        def generate(*call: Any) -> None:
            emit = _Emitter(*call)
            builder, (frame, to, pixels, at, color) = emit.builder, emit.arguments
            shade, plain, alpha = (emit.load(pixels, at, _PAIRS, 64 * n) for n in range(3))
            one, eight = emit.spread(1, _PAIRS), emit.spread(8, _PAIRS)
            tint = builder.bitcast(emit.spread(color, _PIXELS), _PAIRS)
            even = builder.add(builder.and_(tint, emit.spread(255, _PAIRS)), one)
            odd = builder.add(builder.lshr(tint, eight), one)
            source = emit.added(emit.scaled(shade, even, odd), plain)
            if faded:
                opacity = builder.add(emit.spread(builder.lshr(color, color.type(24)), _PAIRS), one)
                source = emit.scaled(source, opacity, opacity)
                alpha = builder.lshr(builder.mul(alpha, opacity), eight)
            kept = builder.sub(emit.spread(256, _PAIRS), alpha)
            result = emit.added(source, emit.scaled(emit.load(frame, to, _PAIRS), kept, kept))
            emit.store(result, frame, to)

        return types.void(frame, _INDEX, pixels, _INDEX, _INDEX), generate

    return blend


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
    primitives.cover_tile: _cover_tile,
    primitives.list_rows: _list_rows,
    primitives.blend_solid: _blender(faded=False),
    primitives.blend_faded: _blender(faded=True),
}
