; Each form of instruction, and the rarer spellings of types, values and names.
%pair = type { i32, <{ i8, ptr addrspace(1) }> }
$shared = comdat any

@0 = private unnamed_addr constant [5 x i8] c"a;\22}\00", align 1
@"a global" = thread_local(initialexec) addrspace(1) global %pair zeroinitializer
@other = alias i8, ptr @0

declare i32 @printf(ptr noundef, ...)
declare i32 @personality(...)
declare void @llvm.assume(i1)

define linkonce_odr range(i32 0, 9) i32 @"values (all)"(ptr byval(%pair) align 8 %0, <2 x float> %"a b", ...) #0 section "s" comdat($shared) !dbg !3 {
  %slot = alloca inalloca { i32, [2 x [3 x i8]] }, i32 2, align 8, addrspace(5)
  %field = getelementptr inbounds nuw %pair, ptr %0, i64 0, i32 1
  %"the sum" = fadd nnan nsz <2 x float> %"a b", splat (float 1.5e+03)
    #dbg_value(<2 x float> %"the sum", !4, !DIExpression(DW_OP_plus_uconst, 4), !5)
  %mixed = shufflevector <2 x float> %"the sum", <2 x float> <float -1.0, float poison>, <2 x i32> <i32 1, i32 2>
  %old = atomicrmw volatile add ptr %field, i32 1 syncscope("block") monotonic, align 4
  %both = cmpxchg weak ptr %field, i32 %old, i32 2 acq_rel acquire, align 4
  %won = extractvalue { i32, i1 } %both, 1
  %nested = insertvalue { i32, [2 x i1] } { i32 1, [2 x i1] undef }, i1 %won, 1, 0
  %seen = load atomic i32, ptr %field seq_cst, align 4, !range !{i32 0, i32 9}
  store atomic i32 %seen, ptr %field release, align 4
  fence syncscope("device") acquire
  %next = va_arg ptr %field, i32
  %wide = zext nneg i32 %next to i128
  %count = notail call i32 (ptr, ...) @printf(ptr @0, i64 ptrtoint (ptr getelementptr inbounds (i8, ptr @0, i64 1) to i64)) "key"="value"
  %lane = call { i32, i32 } asm sideeffect "mov.u32 $0, %laneid; // ]", "=r,=r"()
  call void @llvm.assume(i1 true) [ "align"(ptr %0, i64 8), "nonnull"(ptr %field) ]
  call void %field()
  switch i32 %count, label %"the end" [
    i32 -1, label %jump
    i32 2, label %"the end"
  ], !prof !{!"branch_weights", i32 1, i32 2, i32 3}
jump:
  indirectbr ptr blockaddress(@"values (all)", %maybe), [label %maybe]
maybe:
  callbr void asm "", "!i"() to label %never [label %test]
test:
  br i1 %won, label %never, label %"the end"
never:
  unreachable, !dbg !5
"the end":
  %array = phi [2 x i8] [ c"ab", %1 ], [ c"ab", %1 ], [ [i8 1, i8 undef], %test ]
  ret i32 0
}

define void @landing() personality ptr @personality {
  %result = invoke i32 @personality() to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr null filter [1 x ptr] [ptr @0]
  resume { ptr, i32 } %caught
done:
  ret void
}

define void @funclets() personality ptr @personality {
  invoke void @landing() to label %done unwind label %choose
choose:
  %switch = catchswitch within none [label %handler] unwind label %clean
handler:
  %catch = catchpad within %switch [ptr null, i32 64]
  catchret from %catch to label %done
clean:
  %cleanup = cleanuppad within none []
  cleanupret from %cleanup unwind to caller
done:
  ret void
}

attributes #0 = { nounwind memory(argmem: read) "key"="value" }

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "values", type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "sum", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
