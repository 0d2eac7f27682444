"""Our SYCL and standard headers, each read only when one of its names is looked up."""
