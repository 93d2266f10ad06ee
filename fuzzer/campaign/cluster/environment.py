"""The variables that keep Ray from calling anybody. It reads some of them as it is imported."""

import os
import secrets

QUIET = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "http://127.0.0.1:9/",
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",  # or `uv run` copies the folder, database and all
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # Even idle, Ray logs some 90 MB a day.
    "RAY_ROTATION_MAX_BYTES": str(4 << 20),
    "RAY_ROTATION_BACKUP_COUNT": "1",
}
# Despite its name: take 127.0.0.1, instead of asking for a route to a public address.
LOOPBACK_ONLY = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
# If workers die as they start, ray.init would wait for ever, and a task would for six minutes.
SOON_GIVING_UP = {"RAY_prestart_worker_first_driver": "0", "RAY_pop_worker_max_retries": "1"}


def environment_for(address: str | None) -> dict[str, str]:
    """With no address, for a Ray of our own."""
    if address is None:
        token = {"RAY_AUTH_TOKEN": secrets.token_hex(32)}
        return os.environ | QUIET | LOOPBACK_ONLY | SOON_GIVING_UP | token
    is_on_loopback = address.startswith(("127.", "localhost:", "[::1]"))
    return os.environ | QUIET | (LOOPBACK_ONLY if is_on_loopback else {})
