"""Which instances of the templates around a launch the host code uses."""
