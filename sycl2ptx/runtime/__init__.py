"""Launching kernels: checks, arguments and the two queues."""
