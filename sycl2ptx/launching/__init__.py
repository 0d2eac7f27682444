"""From the sizes that a user asks for to a launch that a GPU accepts. Nothing here needs one.

`request` reads a launch, `check` resolves it, and `rules` says what is wrong with it. `warnings`
applies them to the launches in the source. `specialization` and `retargeting` fit a kernel to one
launch and to one device.
"""
