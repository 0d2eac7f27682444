"""Finds and reads the files that `#include` names."""
