"""As much of CuPy and PyTorch as the runtime reads. Their arrays are NumPy's, on a claimed GPU."""

from types import ModuleType, SimpleNamespace

is_tracing = False  # as inside `torch.compile`


class _GpuArray:
    def __init__(self, array, ordinal=0):
        self.array, self.ordinal = array, ordinal
        self.exports = 0

    dtype = property(lambda self: self.array.dtype)
    shape = property(lambda self: self.array.shape)

    def __dlpack_device__(self):
        return 2, self.ordinal

    def __dlpack__(self, *, stream, max_version):
        self.exports += 1
        return self.array.__dlpack__(max_version=max_version)


def cupy():
    class ndarray(_GpuArray):
        strides = property(lambda self: self.array.strides)
        __cuda_array_interface__ = property(lambda self: self.array.__array_interface__)

        @property
        def data(self):
            return SimpleNamespace(ptr=self.array.ctypes.data, device_id=self.ordinal)

    module = ModuleType("cupy")
    module.array = module.ndarray = ndarray
    module.stream = 0
    module.cuda = SimpleNamespace(get_current_stream=lambda: SimpleNamespace(ptr=module.stream))
    return module


def _without_tracing(function):
    def call(*arguments, **keywords):
        global is_tracing
        before, is_tracing = is_tracing, False
        try:
            return function(*arguments, **keywords)
        finally:
            is_tracing = before

    return call


def torch():
    class Tensor(_GpuArray):
        is_cuda, requires_grad, is_negated = True, False, False
        is_leaf, _base, _version = True, None, 0

        def detach(self):
            return Tensor(self.array, self.ordinal)

        def __dlpack__(self, **keywords):
            if self.requires_grad:
                raise BufferError("it requires a gradient")
            return super().__dlpack__(**keywords)

        def data_ptr(self):
            assert not is_tracing
            return self.array.ctypes.data

        def get_device(self):
            return self.ordinal

        def is_contiguous(self):
            return self.array.flags.c_contiguous

        def is_conj(self):
            return False

        def is_neg(self):
            return self.is_negated

    def increment_version(tensor):
        tensor._version += 1

    module = ModuleType("torch")
    module.autograd = SimpleNamespace(graph=SimpleNamespace(increment_version=increment_version))
    module.is_grad_enabled = lambda: True
    module.array = module.Tensor = Tensor
    module.compiler = SimpleNamespace(disable=_without_tracing, is_compiling=lambda: is_tracing)
    module.stream = 0
    module._C = SimpleNamespace(_cuda_getCurrentRawStream=lambda ordinal: module.stream)
    return module
