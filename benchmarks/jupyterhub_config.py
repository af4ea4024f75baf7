"""The hub that benchmarks/hub.py starts: on loopback, with every student in one account.

That is for measuring only. A real class needs its institution's authenticator and spawner.
"""

import os
import sys
from pathlib import Path

c = get_config()  # noqa: F821
port, hub_port, proxy_port = os.environ["BENCHMARK_PORTS"].split()
programs = Path(sys.executable).parent

c.JupyterHub.bind_url = f"http://127.0.0.1:{port}"
c.JupyterHub.hub_bind_url = f"http://127.0.0.1:{hub_port}"
c.ConfigurableHTTPProxy.api_url = f"http://127.0.0.1:{proxy_port}"
c.ConfigurableHTTPProxy.command = [str(programs / "configurable-http-proxy")]
c.JupyterHub.authenticator_class = "null"  # nobody logs in; the benchmark has a token
c.JupyterHub.services = [{"name": "benchmark", "api_token": os.environ["BENCHMARK_TOKEN"]}]
c.JupyterHub.load_roles = [
    {
        "name": "benchmark",
        "services": ["benchmark"],
        "scopes": ["admin:users", "admin:servers", "access:servers"],
    }
]
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = str(Path.cwd() / "{username}")
c.Spawner.cmd = [str(programs / "jupyterhub-singleuser")]
c.Spawner.args = ["--allow-root"]
c.Spawner.http_timeout = 180
c.Spawner.environment = {"OPENBLAS_NUM_THREADS": "1"}
