"""A stand-in driver whose kernels use many registers, unless a maximum size holds them back."""

from simulator.driver import Driver


class HungryKernels(Driver):
    def cuModuleGetFunction(self, result, module, name):
        super().cuModuleGetFunction(result, module, name)
        if ".maxntid" not in (kernel := self._own(module)).ptx:
            kernel.attributes |= {"MAX_THREADS_PER_BLOCK": 256, "NUM_REGS": 255}
