import numpy as np
import pytest
from support.library import PRELUDE, source_of

import sycl2ptx


@pytest.mark.parametrize(
    ("host", "body", "message"),
    [
        ("sampled_image_accessor<float4, 1> a(image, h);", "a.read(0);", "images are"),
        ("", "exclusive_scan_over_group(it.ext_oneapi_get_root_group(), 1, plus<>());", "root"),
    ],
)
def test_what_is_missing_is_refused_by_name(host, body, message):
    with pytest.raises(sycl2ptx.CompileError, match=f"{message}.* not supported"):
        sycl2ptx.compile(f"{PRELUDE}\n{source_of(body, host=host, x=np.zeros(1))}")
