// PTX has the lowest version that knows its target, so that old drivers load it.
// RUN: %ptx(sm_75) | FileCheck %s --check-prefix=SM75
// RUN: %ptx(sm_80) | FileCheck %s --check-prefix=SM80
// RUN: %ptx(sm_90a) | FileCheck %s --check-prefix=SM90A
// RUN: %ptx(sm_100) | FileCheck %s --check-prefix=SM100
// RUN: %ptx(sm_120) | FileCheck %s --check-prefix=SM120
#include <sycl/sycl.hpp>

void run(sycl::queue &q) { q.single_task([] {}); }

// SM75:       .version 6.3
// SM75-NEXT:  .target sm_75{{$}}
// SM80:       .version 7.0
// SM80-NEXT:  .target sm_80{{$}}
// SM90A:      .version 8.0
// SM90A-NEXT: .target sm_90a{{$}}
// SM100:      .version 8.6
// SM100-NEXT: .target sm_100{{$}}
// SM120:      .version 8.7
// SM120-NEXT: .target sm_120{{$}}
