"""LLVM IR to PTX and cubin."""
