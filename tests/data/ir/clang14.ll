; ModuleID = 'launch_bounds.cu'
source_filename = "launch_bounds.cu"
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind readnone willreturn
define dso_local noundef float @_Z5twicef(float noundef %0) local_unnamed_addr #0 {
  %2 = fadd contract float %0, %0
  ret float %2
}

; Function Attrs: convergent mustprogress nofree norecurse nosync nounwind willreturn
define dso_local void @one(float* nocapture noundef %0) local_unnamed_addr #1 {
  %2 = load float, float* %0, align 4, !tbaa !11
  %3 = call contract noundef float @_Z5twicef(float noundef %2) #4
  %4 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %5 = sext i32 %4 to i64
  %6 = getelementptr inbounds float, float* %0, i64 %5
  store float %3, float* %6, align 4, !tbaa !11
  ret void
}

; Function Attrs: nofree nosync nounwind readnone speculatable
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x() #2

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn writeonly
define dso_local void @two(float* nocapture noundef writeonly %0) local_unnamed_addr #3 {
  %2 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %3 = sext i32 %2 to i64
  %4 = getelementptr inbounds float, float* %0, i64 %3
  store float 2.000000e+00, float* %4, align 4, !tbaa !11
  ret void
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn writeonly
define dso_local void @plain(float* nocapture noundef writeonly %0) local_unnamed_addr #3 {
  %2 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %3 = sext i32 %2 to i64
  %4 = getelementptr inbounds float, float* %0, i64 %3
  store float 3.000000e+00, float* %4, align 4, !tbaa !11
  ret void
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn writeonly
define dso_local void @_Z7mangledPf(float* nocapture noundef writeonly %0) local_unnamed_addr #3 {
  %2 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %3 = sext i32 %2 to i64
  %4 = getelementptr inbounds float, float* %0, i64 %3
  store float 4.000000e+00, float* %4, align 4, !tbaa !11
  ret void
}

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind readnone willreturn "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx32,+sm_80" }
attributes #1 = { convergent mustprogress nofree norecurse nosync nounwind willreturn "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx32,+sm_80" }
attributes #2 = { nofree nosync nounwind readnone speculatable }
attributes #3 = { mustprogress nofree norecurse nosync nounwind willreturn writeonly "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx32,+sm_80" }
attributes #4 = { nounwind }

!nvvm.annotations = !{!0, !1, !2, !3, !4, !5, !6}
!llvm.module.flags = !{!7, !8, !9}
!llvm.ident = !{!10}

!0 = !{void (float*)* @one, !"kernel", i32 1}
!1 = !{void (float*)* @one, !"maxntidx", i32 128}
!2 = !{void (float*)* @two, !"kernel", i32 1}
!3 = !{void (float*)* @two, !"maxntidx", i32 128}
!4 = !{void (float*)* @two, !"minctasm", i32 4}
!5 = !{void (float*)* @plain, !"kernel", i32 1}
!6 = !{void (float*)* @_Z7mangledPf, !"kernel", i32 1}
!7 = !{i32 1, !"wchar_size", i32 4}
!8 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
!9 = !{i32 7, !"frame-pointer", i32 2}
!10 = !{!"Debian clang version 14.0.6"}
!11 = !{!12, !12, i64 0}
!12 = !{!"float", !13, i64 0}
!13 = !{!"omnipotent char", !14, i64 0}
!14 = !{!"Simple C++ TBAA"}
