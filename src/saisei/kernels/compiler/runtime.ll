; What every library has beside its kernels. It holds for pointers of 32 and of 64 bits.

; The fields after the object header, as NumPy 2's C API declares them. native.py checks these.
%Array = type { ptr, i32, ptr, ptr, ptr, ptr, i32 } ; data, dimensions, shape, strides, base, dtype, flags
%Dtype = type { ptr, i8, i8, i8, i8, i32, i64, ptr } ; class, kind, letter, order, -, number, flags, size

; Returns an array's fields, or null unless it is of this type, contiguous, aligned and writable.
define ptr @borrow(ptr %slots, i64 %address, i8 %kind, i64 %size, i32 %dimensions) noinline {
  %header_slot = getelementptr i64, ptr %slots, i32 1
  %header = load i64, ptr %header_slot
  %object = inttoptr i64 %address to ptr
  %fields = getelementptr i8, ptr %object, i64 %header
  %class_field = getelementptr ptr, ptr %fields, i32 -1
  %class = load ptr, ptr %class_field
  %class_address = ptrtoint ptr %class to i64
  %array_class = load i64, ptr %slots
  %is_array = icmp eq i64 %class_address, %array_class
  br i1 %is_array, label %inspect, label %refuse
inspect:
  %array = load %Array, ptr %fields
  %dtype_object = extractvalue %Array %array, 5
  %dtype_fields = getelementptr i8, ptr %dtype_object, i64 %header
  %dtype = load %Dtype, ptr %dtype_fields
  %its_dimensions = extractvalue %Array %array, 1
  %flags = extractvalue %Array %array, 6
  %its_kind = extractvalue %Dtype %dtype, 1
  %order = extractvalue %Dtype %dtype, 3
  %size_word = extractvalue %Dtype %dtype, 7
  %its_size = ptrtoint ptr %size_word to i64
  %usable_flags = and i32 %flags, 1281 ; C_CONTIGUOUS, ALIGNED and WRITEABLE
  %usable = icmp eq i32 %usable_flags, 1281
  %same_dimensions = icmp eq i32 %its_dimensions, %dimensions
  %same_kind = icmp eq i8 %its_kind, %kind
  %same_size = icmp eq i64 %its_size, %size
  %little_endian = icmp ne i8 %order, 62 ; ">"
  %same_layout = and i1 %usable, %same_dimensions
  %same_number = and i1 %same_kind, %same_size
  %same_type = and i1 %same_number, %little_endian
  %fits = and i1 %same_layout, %same_type
  br i1 %fits, label %accept, label %refuse
accept:
  ret ptr %fields
refuse:
  ret ptr null
}

define i64 @length(ptr %fields, i32 %axis) alwaysinline {
  %shape_field = getelementptr %Array, ptr %fields, i32 0, i32 2
  %shape = load ptr, ptr %shape_field
  %place = getelementptr ptr, ptr %shape, i32 %axis
  %word = load ptr, ptr %place
  %length = ptrtoint ptr %word to i64
  ret i64 %length
}

declare double @llvm.sqrt.f64(double)
declare double @llvm.fabs.f64(double)
declare double @llvm.copysign.f64(double, double)

define double @square_root(double %x) alwaysinline {
  %root = call double @llvm.sqrt.f64(double %x)
  ret double %root
}

; C's fmod, as long division in base two. Every step is exact.
define double @remainder_of(double %x, double %y) noinline {
start:
  %dividend = call double @llvm.fabs.f64(double %x)
  %divisor = call double @llvm.fabs.f64(double %y)
  %finite = fcmp olt double %dividend, 0x7FF0000000000000
  %nonzero = fcmp ogt double %divisor, 0.0
  %defined = and i1 %finite, %nonzero
  br i1 %defined, label %grow, label %undefined
grow:
  %multiple = phi double [ %divisor, %start ], [ %doubled, %grow ]
  %doubled = fmul double %multiple, 2.0
  %still_fits = fcmp ole double %doubled, %dividend
  br i1 %still_fits, label %grow, label %subtract
subtract:
  %part = phi double [ %multiple, %grow ], [ %halved, %subtract ]
  %rest = phi double [ %dividend, %grow ], [ %next_rest, %subtract ]
  %goes = fcmp oge double %rest, %part
  %less = fsub double %rest, %part
  %next_rest = select i1 %goes, double %less, double %rest
  %halved = fmul double %part, 0.5
  %more = fcmp ogt double %part, %divisor
  br i1 %more, label %subtract, label %finish
finish:
  %signed = call double @llvm.copysign.f64(double %next_rest, double %x)
  ret double %signed
undefined:
  ret double 0x7FF8000000000000
}
