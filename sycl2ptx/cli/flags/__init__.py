"""The flags of the command, and of a build's commands.

`parser` and `bounds` define ours, and `meaning` turns them into options. `foreign` lists those of
other compilers, and `reading` respells them as ours, for the command line and a build's `database`.
"""
