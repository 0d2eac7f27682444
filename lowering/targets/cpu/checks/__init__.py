"""Makes a kernel safe to run inside the Python process.

1. `marking` and `margins` prepare the functions. LLVM then inlines them, and makes registers of
   variables.
2. `printed` reads what LLVM prints, and takes out what would be undefined behaviour.
3. `accesses` lists what each instruction reads and writes, and `provenance` finds the array or
   variable that each pointer came from.
4. `guards` puts a comparison before each access.
5. `rows` compares once for a whole row of work-items, so that the loop over them can be vectorised.

`steps` joins them.

Pointers stay plain addresses, so a kernel computes the same with and without checks.
"""
