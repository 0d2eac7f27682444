"""What code outside a kernel says about it."""
