"""What the flags of DPC++, clang, g++ and nvcc mean to us.

A flag that changes what code means is respelled as ours, or refused. One that is in no list is
unknown: `reading` says what becomes of it.
"""

from __future__ import annotations

_FINITE = "no-nans,no-infinities"
_UNSAFE = "reassociate,reciprocal,no-signed-zeros,approximate"

# They change the macros or the language.
OF_LANGUAGE = {
    "-fwrapv -fno-strict-overflow": "-fwrapv",
    "-fno-wrapv": "-fno-wrapv",
    "-pthread -pthreads": "-D_REENTRANT",
    "-fPIC": "-D__PIC__=2 -D__pic__=2",
    "-fpic": "-D__PIC__ -D__pic__",
    "-fPIE": "-D__PIC__=2 -D__pic__=2 -D__PIE__=2 -D__pie__=2",
    "-fpie": "-D__PIC__ -D__pic__ -D__PIE__ -D__pie__",
    "-fno-exceptions": "-U__EXCEPTIONS -U__cpp_exceptions",
    "-fexceptions -fcxx-exceptions": "-D__EXCEPTIONS -D__cpp_exceptions=199711L",
    "-fno-rtti": "-U__GXX_RTTI -U__cpp_rtti",
    "-frtti": "-D__GXX_RTTI -D__cpp_rtti=199711L",
    "-fno-inline": "-D__NO_INLINE__",
    "-fmath-errno": "-U__NO_MATH_ERRNO__",
    "-fno-sycl-unnamed-lambda": "-U__SYCL_UNNAMED_LAMBDA__",
}

# They shape the code that is generated. Given to a host compiler, they do not concern kernels.
OF_CODE = {
    "-O0 -O1 -O2 -O3 -Og -Os -Oz -Ofast -w -lineinfo -ffast-math -fno-fast-math": "",  # ours too
    "-ffp-contract=off -ffp-contract=on -ffp-contract=fast": "",
    "-ffp-contract=fast-honor-pragmas -fmad=true --fmad=true -fma": "-ffp-contract=fast",
    "-fmad=false --fmad=false -no-fma": "-ffp-contract=off",
    "-fp-model=fast -fp-model=fast=1 -ffp-model=fast": f"--relax-math={_UNSAFE}",
    "-fp-model=fast=2 -ffp-model=fast=2 -ffp-model=aggressive": "-ffast-math",
    "-fp-model=precise -ffp-model=precise -fp-model=source": "-fno-fast-math",
    "-fp-model=strict -ffp-model=strict -fp-model=consistent": "-fno-fast-math -ffp-contract=off",
    "-use_fast_math --use_fast_math -fapprox-func": "--relax-math=approximate",
    "-fno-approx-func -ftz=false --ftz=false -no-ftz": "--strict-math=approximate",
    "-prec-sqrt=true --prec-sqrt=true -fsycl-fp32-prec-sqrt -foffload-fp32-prec-sqrt": (
        "--strict-math=approximate"
    ),
    "-prec-div=true --prec-div=true -foffload-fp32-prec-div": (
        "--strict-math=approximate,reciprocal"
    ),
    "-funsafe-math-optimizations": f"--relax-math={_UNSAFE}",
    "-fno-unsafe-math-optimizations": f"--strict-math={_UNSAFE}",
    "-ffinite-math-only": f"--relax-math={_FINITE}",
    "-fno-finite-math-only": f"--strict-math={_FINITE}",
    "-fassociative-math": "--relax-math=reassociate",
    "-fno-associative-math -fprotect-parens": "--strict-math=reassociate",
    "-freciprocal-math": "--relax-math=reciprocal",
    "-fno-reciprocal-math": "--strict-math=reciprocal",
    "-fno-signed-zeros": "--relax-math=no-signed-zeros",
    "-fsigned-zeros": "--strict-math=no-signed-zeros,reassociate",
    "-fno-honor-nans": "--relax-math=no-nans",
    "-fhonor-nans -fhonor-nan-compares": "--strict-math=no-nans",
    "-fno-honor-infinities": "--relax-math=no-infinities",
    "-fhonor-infinities": "--strict-math=no-infinities",
    "-ftrapping-math -frounding-math -fsignaling-nans": "--strict-math=reassociate",
    "--generate-line-info -gline-tables-only": "-lineinfo",
}

# They say what to do with the result, which a build's command does not decide for us.
OF_THE_RUN = {
    "-E": "--emit=preprocessed",
    "-emit-llvm": "--emit=llvm",
    "-ptx --ptx": "--emit=ptx",
    "-cubin --cubin": "--emit=cubin",
    "-MD -MMD": "-MD",
    "-fcolor-diagnostics -fdiagnostics-color -fdiagnostics-color=always": "--color=always",
    "-fno-color-diagnostics -fdiagnostics-color=never": "--color=never",
}

# Flags with a value, which may follow at once, after `=` or as the next word.
WITH_PATH = {
    "-I --include-directory --include-path": "-I",
    "-iquote": "-iquote",
    "-isystem --system-include -cxx-isystem": "-isystem",
    "-idirafter --include-directory-after": "-idirafter",
    "-include --include --pre-include": "-include",
    "-imacros --imacros": "-imacros",
}
WITH_MACRO = {"-D --define-macro": "-D", "-U --undefine-macro": "-U"}
WITH_ARCHITECTURE = """-arch --gpu-architecture --offload-arch --cuda-gpu-arch -gencode
    --generate-code""".split()
WITH_PTXAS_OPTIONS = ("-Xcuda-ptxas", "-Xptxas", "--ptxas-options")
# Their value, which is the next word, is not about kernels.
WITH_OTHER_VALUE = """-Xlinker -Xassembler -Xarch_host -Xs -Xopenmp-target -Xsycl-target-linker
    -Xcudafe -mllvm -include-pch -isysroot --sysroot -ccbin --param -framework -MQ""".split()

REFUSED = {
    "-funsigned-char -fno-signed-char": "'char' is always signed",
    "-funsigned-bitfields -fno-signed-bitfields": "an 'int' bit-field is always signed",
    "-fshort-* -fpack-struct* -mms-bitfields -malign-* -fsso-struct=* -fmax-type-align=*": (
        "types always have the sizes and layouts of x86-64 Linux"
    ),
    "-m16 -m32 -mx32 -mbig-endian -mabi=ms --machine=32 --target=* -target=*": (
        "the host is always x86-64 Linux"
    ),
    "-fsingle-precision-constant -cl-single-precision-constant": "'1.0' is always a double",
    "-ffp-eval-method=* -fp-model=double -fp-model=extended": "a float is computed as a float",
    "-ftz -ftz=true --ftz=true -f*-flush-denormals-to-zero -fdenormal-fp-math*": (
        "subnormal numbers cannot be made to become zero"
    ),
    "-ftrapv": "an overflow cannot be made to trap",
    "-fchar8_t -fno-char8_t": "-std= decides whether there is a 'char8_t'",
    "-fexec-charset=* -finput-charset=* -fwide-exec-charset=*": "text is always UTF-8",
    "-ansi": "the oldest standard is C++17",
    "-trigraphs -ftrigraphs -traditional* -undef -fno-operator-names -fpreprocessed": (
        "the preprocessor has no such mode"
    ),
    "-I- -iprefix* -iwithprefix* -iwithsysroot* -ivfsoverlay*": "name the folders with -I",
    "-fno-elide-constructors -fno-access-control -fdelayed-template-parsing -fms-compatibility": (
        "the language has no such mode"
    ),
    "--driver-mode=cl": "flags in the style of MSVC are not read",
}

# They may define macros, which we do not know, for the host's processor or for the host alone.
OF_THE_HOST = """-march=* -mcpu=* -xHost -xhost -xCORE-* -xAVX* -xSSE* -mavx* -msse* -mssse3 -mfma*
    -mf16c -mbmi* -mpopcnt -mlzcnt -maes -mpclmul -msha -mamx-* -fopenmp -fopenmp=* -fiopenmp
    -qopenmp""".split()
# Each of these implies those before it.
INSTRUCTION_SETS = "sse3 ssse3 sse4.1 sse4.2 avx avx2 avx512f".split()

# They ask for what we do anyway, allow what we need not do, or concern the host, the linker or the
# messages. `-fNAME` stands for `-fno-NAME` too, unless a list above has that.
HARMLESS = """-c -S -g -g[0-3] -ggdb* -gdwarf* -gsplit-dwarf -gz* -m64 -pipe -pedantic*
    -Wl,* -Wa,* -qmkl* -qopenmp-simd --gcc-toolchain=* --gcc-install-dir=* --sysroot=*
    -stdlib=* --cuda-path=* -nocudalib -prec-*=false --prec-*=false
    --target=x86_64-*linux* -target=x86_64-*linux*

    -fsycl -fsycl-device-* -fsycl-unnamed-lambda -fsycl-id-queries-* -fsycl-host-compiler*
    -fsycl-link* -fsycl-rdc -fsycl-libspirv* -fsycl-max-parallel-* -fsycl-early-optimizations
    -fsycl-dead-args-optimization -fsycl-instrument-device-code -fsycl-remove-unused-*
    -fsycl-range-rounding* -fsycl-force-inline-* -fsycl-use-* -fsycl-embed-ir -fsycl-cuda-compat*
    -fsycl-default-sub-group-size=32 -fsycl-allow-device-* -foffload-* -fgpu-rdc -fgpu-inline-*
    -ftarget-* -fcuda-short-ptr -fpreview-breaking-changes

    -fsigned-char -fsigned-bitfields -fno-unsigned-* -fno-short-* -fno-pack-struct -fno-trapv
    -fno-single-precision-constant -fdenormal-fp-math*=ieee -fno-*-flush-denormals-to-zero
    -f*-charset=[Uu][Tt][Ff]-8 -ffp-eval-method=source -fexcess-precision=* -fno-math-errno
    -fno-trapping-math -fno-rounding-math -fno-signaling-nans -fno-protect-parens -fcx-*
    -fcomplex-arithmetic=* -fimf-* -fp-speculation* -ffp-exception-behavior=* -ffloat-store
    -fstrict-* -fdelete-null-pointer-checks -felide-constructors -fpermissive -fms-extensions
    -fdeclspec -fgnu-* -fext-numeric-literals -fconcepts* -fcoroutines* -fmodule* -fdeps-*
    -fsized-deallocation -faligned-* -fthreadsafe-statics -fuse-* -fbuiltin* -fhosted -fabi-*
    -fclang-abi-compat=* -fconstexpr-* -ftemplate-* -fbracket-depth* -fdollars-in-identifiers
    -fimplicit-* -fnew-* -fcheck-new -flifetime-dse* -fzero-* -ftrivial-auto-var-init=*
    -fno-delayed-template-parsing -fno-ms-compatibility -foperator-names -faccess-control

    -fPI[CE] -fpi[ce] -fplt -fcommon -fvisibility* -fsemantic-interposition -flto* -ffat-lto-objects
    -fwhole-program* -fsplit-* -f*-sections -f*unwind-tables -fnon-call-exceptions -f*frame-pointer
    -fstack-* -fcf-protection* -fhardened -fsanitize* -fprofile-* -fcoverage-* -ftest-coverage
    -fauto-profile* -fcs-profile-* -finstrument-* -fxray-* -fdebug-* -fstandalone-debug
    -flimit-debug-info -fvar-tracking* -feliminate-* -f*-prefix-map=* -frecord-* -fident -faddrsig
    -fpch-* -frandom-seed=* -fopenmp-* -fblocks -fsystem-debug -fintegrated-* -fcanon* -fmerge-*
    -fkeep-* -ftls-model=* -femulated-tls -femit-* -fpatchable-* -fcrash-diagnostics* -fsyntax-only

    -fdiagnostics-* -f*-diagnostics -fansi-escape-codes -fmessage-length=* -ferror-limit=*
    -fmax-errors=* -fmacro-backtrace-limit=* -fshow-* -felide-type -fspell-checking -ftime-*
    -fopt-info* -fsave-optimization-record* -fverbose-asm -fanalyzer* -ftrack-macro-expansion*

    -finline* -funroll-* -f*vectorize -fvect-* -fveclib=* -ftree-* -floop-* -fipa-* -fgraphite*
    -falign-* -foptimize-* -fexpensive-optimizations -fprefetch-* -fpeel-loops -funswitch-loops
    -fschedule-* -fsched-* -fgcse* -fjump-tables -fdevirtualize* -freorder-* -frename-registers
    -fstrength-reduce -fforce-* -ftracer -fweb -fivopts -fpredictive-commoning -ffinite-loops

    -mtune=* -mno-* -mcmodel=* -mfpmath=sse -mcx16 -mmmx -mxsave* -mrdrnd -mmovbe -mcrc32
    -m*frame-pointer -mprefer-* -mtls-* -mbranch* -mindirect-* -mretpoline -moutline* -mrelax*
    -mstack* -m*-version-min=* -mavoid-* -mvzeroupper -mwaitpkg -mrtm -mshstk -mdaz-ftz""".split()
