"""In a whole program, the host compiler answers what host/ would have to search for.

`launches` turns each of its instances into a launch. For that, `host_types` finds our type for each
of the host's, and `bodies` rebuilds the scopes around a lambda, which `places` finds by its line.
`pieces` then says how the host's function object becomes the kernel's arguments, and `agreement`
checks that both sides lay their types out alike. `names` names the kernels as a search would.
"""
