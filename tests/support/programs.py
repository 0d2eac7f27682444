"""Whole SYCL programs, as users write them."""

import sycl2ptx

HEAD = "#include <sycl/sycl.hpp>\nusing namespace sycl;\n"


def kernels_of(source, **options):
    program = sycl2ptx.compile(HEAD + source, **options)
    assert program.cubin
    return program.kernels


def only_kernel(source, **options):
    (kernel,) = kernels_of(source, **options).values()
    return kernel


def run(queue, kernel, *sizes, **args):
    queue.launch(kernel, *sizes, args=args)
    queue.wait()
