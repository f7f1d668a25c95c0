"""Recompiles recorded kernels, and writes edits of their source from its own text.

Nothing here proves or decides anything. What an edit needs of its arguments it tests at run time, and core/edits has
the engine judge each one.

server        answers the requests of core/edits
workspace     the files as edited so far, and the kernels in them
files         a Python file, with the origin of each character
rebuild       makes a kernel again from its text, without importing its module
compiler      compiles it to TTIR, and notes the type of each expression
polynomial    sums of products
values        what an expression stands for
expressions   reads an expression as such a value
calls         the same for calls of triton.language
statements    reads a function, and lists its loads and stores
speller       says a polynomial again in the author's words
matrix        splits an address into a descriptor's fields
proposals     lists the edits for an access
descriptors   the edit that uses a descriptor, and the port of a block pointer
rewrites      tries the ways of writing that
shadowed      keeps a scalar whose name is used again
indices       the edits that widen, unwrap or align an index
patch         puts edits together
helpers       the functions that edits add to a file
unused        removes what an edit has left unused
"""
