from support.fake_queues import driver, queue  # noqa: F401
