"""Random commands on two GPUs and the CPU must give what they give one by one."""

from pathlib import Path

from simulator.driver import Driver


def test_random_commands(builder):
    builder.cxx(Path(__file__).with_name("random_commands.cpp"), "-o", "random")
    for seed in range(6):
        gpus = Driver({}, {})
        assert builder.run("./random", seed, gpu=gpus, SYCL2PTX_DEVICE=None) == "1111", seed
        assert "cuStreamWaitEvent" in gpus.calls
