"""A program that starts Ray's head, and then a node for each line of JSON that it reads."""

import json
import os
import sys
from unittest.mock import patch

from ray.cluster_utils import Cluster

SMALL = {
    "num_gpus": 0,
    "resources": {"TPU": 0},
    "object_store_memory": 200 << 20,
    "include_log_monitor": False,
}
# By default Ray takes most of a minute to give a frozen node up.
CHECKS = {
    "health_check_initial_delay_ms": 1000,
    "health_check_period_ms": 500,
    "health_check_timeout_ms": 2500,
    "health_check_failure_threshold": 2,
}
HEAD = {"num_cpus": 0, "include_dashboard": False, "no_monitor": True, "_system_config": CHECKS}


def keep(port):
    cluster = Cluster()

    def announce(node):
        raylet = node.all_processes["raylet"][0].process.pid
        print(json.dumps({"address": cluster.address, "raylet": raylet}), flush=True)

    announce(cluster.add_node(gcs_server_port=port or None, **HEAD, **SMALL))
    for line in sys.stdin:
        cpus, environment = json.loads(line)
        with patch.dict(os.environ, environment):
            announce(cluster.add_node(num_cpus=cpus, wait=False, **SMALL))


if __name__ == "__main__":
    keep(int(sys.argv[1]))
