"""From the sizes that a user asks for to a launch that the GPU accepts. Nothing here needs one."""
