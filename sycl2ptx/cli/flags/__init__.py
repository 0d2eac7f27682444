"""The words of a command line.

`parser` and `bounds` define our flags. `foreign` lists those of other compilers, and `reading`
respells them as ours, for the command line and for the commands of a build's `database` alike.
"""
