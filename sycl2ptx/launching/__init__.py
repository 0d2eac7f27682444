"""Turns the sizes that a user asks for into a launch that a GPU accepts, without needing a GPU.

`request` reads the user's keywords, `check` resolves them into a launch, and `rules` says what is
wrong with it. `warnings` applies that check to the launches in the source. `specialization`
compiles a kernel for one launch, and `retargeting` for another device.
"""
